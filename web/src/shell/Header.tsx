import { t } from "@lingui/core/macro";
import { useEffect } from "preact/hooks";
import { Icon } from "../ui";
import { LanguageSelect } from "./LanguageSelect";
import logo from "./logo.svg";
import { me } from "./me";
import { teaching } from "./preferences";
import { address, type Route } from "./router";
import { Slot } from "./Slot";

export function Header({ routes }: { routes: Route[] }) {
  const all = routes
    .flatMap(({ path, nav }) => {
      const url = nav?.href ? nav.href() : path;
      return nav && url && me.value ? [{ ...nav, url }] : [];
    })
    .sort((a, b) => a.order - b.order);
  const [current] = all
    .filter(({ url }) => address.value.pathname.startsWith(url))
    .sort((a, b) => b.url.length - a.url.length);
  useEffect(() => {
    if (current?.teacher) teaching.value = true;
  }, [current?.teacher]);

  const teaches = me.value?.teacher && (me.value.classroom || teaching.value);
  const tabs = all.filter(({ tool, teacher }) => !tool && (teaches || !teacher));
  const linkTo = (link: typeof current) => ({
    href: link.url,
    "aria-current": link === current ? ("page" as const) : undefined,
  });
  return (
    <header class="header">
      <a class="brand" href="/" aria-label="Holosign">
        <img src={logo} alt="" width="30" height="30" />
        <span>Holosign</span>
      </a>
      {tabs.length > 0 && (
        <nav aria-label={t`Main`}>
          {tabs.map((link) => (
            <a key={link.url} {...linkTo(link)}>
              <Icon name={link.icon ?? "edit"} />
              {link.label()}
            </a>
          ))}
        </nav>
      )}
      <div class="row tools">
        <Slot name="header" />
        <LanguageSelect />
        {all.map(
          (link) =>
            link.tool && (
              <a key={link.url} class="button quiet small" title={link.label()} {...linkTo(link)}>
                <Icon name={link.icon ?? "edit"} />
                <span class="visually-hidden">{link.label()}</span>
              </a>
            ),
        )}
      </div>
    </header>
  );
}
