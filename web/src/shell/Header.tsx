import logo from "./logo.svg";
import { me } from "./me";
import { language } from "./preferences";
import { address, type Route } from "./router";
import { Slot } from "./Slot";
import { strings } from "./strings";

const t = strings({ en: { main: "Main" }, ko: { main: "주 메뉴" } });

export function Header({ routes }: { routes: Route[] }) {
  const links = routes
    .flatMap(({ path, nav }) => (nav && me.value && (me.value.teacher || !nav.teacher) ? [{ path, ...nav }] : []))
    .sort((a, b) => a.order - b.order);
  const current = links.findLast(({ path }) => address.value.pathname.startsWith(path));
  const other = language.value === "en" ? "ko" : "en";
  return (
    <header class="header">
      <a class="brand" href="/">
        <img src={logo} alt="" width="30" height="30" />
        Holosign
      </a>
      {links.length > 0 && (
        <nav aria-label={t.main}>
          {links.map((link) => (
            <a key={link.path} href={link.path} aria-current={link === current ? "page" : undefined}>
              {link.label()}
            </a>
          ))}
        </nav>
      )}
      <div class="row tools">
        <Slot name="header" />
        <button
          type="button"
          class="button quiet small"
          lang={other}
          onClick={() => {
            language.value = other;
          }}
        >
          {other === "ko" ? "한국어" : "English"}
        </button>
      </div>
    </header>
  );
}
