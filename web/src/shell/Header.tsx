import { t } from "@lingui/core/macro";
import { LanguageSelect } from "./LanguageSelect";
import logo from "./logo.svg";
import { me } from "./me";
import { address, type Route } from "./router";
import { Slot } from "./Slot";

export function Header({ routes }: { routes: Route[] }) {
  const links = routes
    .flatMap(({ path, nav }) => (nav && me.value && (me.value.teacher || !nav.teacher) ? [{ path, ...nav }] : []))
    .sort((a, b) => a.order - b.order);
  const current = links.findLast(({ path }) => address.value.pathname.startsWith(path));
  return (
    <header class="header">
      <a class="brand" href="/">
        <img src={logo} alt="" width="30" height="30" />
        Holosign
      </a>
      {links.length > 0 && (
        <nav aria-label={t`Main`}>
          {links.map((link) => (
            <a key={link.path} href={link.path} aria-current={link === current ? "page" : undefined}>
              {link.label()}
            </a>
          ))}
        </nav>
      )}
      <div class="row tools">
        <Slot name="header" />
        <LanguageSelect />
      </div>
    </header>
  );
}
