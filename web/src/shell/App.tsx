import "./shell.css";
import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { LinkButton, Loaded, Page, useLoad } from "../ui";
import { path } from "./api";
import { Header } from "./Header";
import { me, refreshMe } from "./me";
import { language, theme } from "./preferences";
import { address, match, navigate, type Params, type Route } from "./router";
import { Slot } from "./Slot";
import { strings } from "./strings";

const t = strings({
  en: { skip: "Skip to the content", missing: "There is no such page", home: "Go to the start" },
  ko: { skip: "본문으로 건너뛰기", missing: "페이지를 찾을 수 없어요", home: "처음으로" },
});

const routes = Object.values(
  import.meta.glob<Route[]>("../**/routes.{ts,tsx}", { eager: true, import: "routes" }),
).flat();

function Screen({ route, params }: { route: Route; params: Params }) {
  const screen = useLoad(route.load, []);
  const locked = !me.value && !route.open;
  useEffect(() => {
    if (locked) navigate(path`/sign-in?next=${location.pathname + location.search}`, { replace: true });
  }, [locked]);
  return locked ? null : <Loaded from={screen}>{({ default: Shown }) => <Shown params={params} />}</Loaded>;
}

export function App() {
  const known = useLoad(refreshMe, []);
  useSignalEffect(() => {
    document.documentElement.lang = language.value;
    document.documentElement.dataset.theme = theme.value;
  });
  const { pathname } = address.value;
  const found = match(routes, pathname);
  const bare = found?.route.bare;
  return (
    <>
      {!bare && (
        <>
          <a class="skip" href="#content">
            {t.skip}
          </a>
          <Header routes={routes} />
        </>
      )}
      <main id="content" class={bare ? undefined : "content"}>
        <Loaded from={known}>
          {() =>
            found ? (
              <Screen key={pathname} {...found} />
            ) : (
              <Page title={t.missing} narrow>
                <LinkButton href="/" kind="primary">
                  {t.home}
                </LinkButton>
              </Page>
            )
          }
        </Loaded>
      </main>
      <Slot name="layer" />
    </>
  );
}
