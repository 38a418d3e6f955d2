import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "preact/hooks";
import { aimWith } from "../live/pointing";
import { chooseSensor, chosenKind } from "../sensors/kinds";
import { pageCovered } from "../signer/stage";
import { Button } from "../ui";
import { CalibrationControls } from "./CalibrationControls";
import { aimAtMenu, content, live, press } from "./content";
import { runKiosk } from "./kiosk";
import { leading, listen, secondWindowOpen, send } from "./link";
import { Pyramid } from "./Pyramid";
import { calibrating, kioskCourse, kioskRunning, shownHere } from "./settings";

/** The tutor's side of a hologram, whether that fills this window or a second one. */
export function Running() {
  const driving = secondWindowOpen.value && leading.value;
  const kiosk = kioskRunning.value ? kioskCourse.value : null;
  useEffect(() => aimWith(aimAtMenu), []);
  useEffect(() => (driving ? driveSecondWindow() : undefined), [driving]);
  useEffect(() => {
    if (!kiosk) return;
    chooseSensor(chosenKind()?.id ?? "webcam");
    return runKiosk(kiosk);
  }, [kiosk]);
  useEffect(
    () => () => {
      calibrating.value = kioskRunning.value = false;
    },
    [],
  );
  return shownHere.value ? <Overlay /> : null;
}

function driveSecondWindow(): () => void {
  const sendContent = () => send({ type: "content", content: content.peek() });
  const goodbye = () => send({ type: "content", content: null });
  const stops = [
    content.subscribe(sendContent),
    live.subscribe((now) => send({ type: "live", live: now })),
    listen((message) => {
      if (message.type === "open") sendContent();
      if (message.type === "press") press(message.id);
    }),
  ];
  addEventListener("pagehide", goodbye);
  return () => {
    removeEventListener("pagehide", goodbye);
    for (const stop of stops) stop();
  };
}

function Overlay() {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => {
    shownHere.value = calibrating.value = false;
  };
  useEffect(() => {
    dialog.current?.showModal();
    pageCovered.value = true;
    // In full screen, the browser keeps the Escape key for itself.
    const leave = () => document.fullscreenElement || close();
    document.addEventListener("fullscreenchange", leave);
    return () => {
      document.removeEventListener("fullscreenchange", leave);
      pageCovered.value = false;
      if (document.fullscreenElement) document.exitFullscreen();
    };
  }, []);
  return (
    <dialog ref={dialog} class="hologram-overlay" aria-label={t`Hologram`} onClose={close}>
      <div class="hologram-corner">
        <Button
          small
          kind="quiet"
          icon="close"
          aria-label={t`Leave the hologram`}
          title={t`Leave the hologram`}
          onClick={close}
        />
        {calibrating.value && <CalibrationControls onDone={close} />}
      </div>
      <Pyramid content={content.value} live={live} onPress={press} />
    </dialog>
  );
}
