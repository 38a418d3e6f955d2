import { t } from "@lingui/core/macro";
import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Button } from "../ui";
import { type Content, HEARTBEAT_MS, listen, NOBODY, send } from "./link";
import { Pyramid } from "./Pyramid";
import { enterFullScreen } from "./settings";

/** The second window: it shows what the tutor's window tells it to. */
export default function Display() {
  const content = useSignal<Content | null>(null);
  const live = useSignal(NOBODY);
  useEffect(() => {
    document.title = `${t`Hologram`} · Holosign`;
    const stop = listen((message) => {
      if (message.type === "content") content.value = message.content;
      if (message.type === "live") live.value = message.live;
    });
    const announce = () => send({ type: "open" });
    announce();
    const timer = setInterval(announce, HEARTBEAT_MS);
    addEventListener("pagehide", () => send({ type: "closed" }));
    return () => {
      clearInterval(timer);
      stop();
    };
  }, []);
  return (
    <>
      <div class="hologram-corner windowed">
        <Button small onClick={enterFullScreen}>
          {t`Full screen`}
        </Button>
        <p>{t`Drag this window to the pyramid's display first.`}</p>
      </div>
      <Pyramid
        content={content.value ?? { title: "Holosign", lines: [t`Waiting for the tutor's window`], actions: [] }}
        live={live}
        onPress={(id) => send({ type: "press", id })}
      />
    </>
  );
}
