import { useState } from "preact/hooks";
import { me } from "../shell/me";
import { Button, Choice, Dialog } from "../ui";
import { openSecondWindow } from "./link";
import type { Mounting } from "./optics";
import { begin, mounting, showHere } from "./settings";
import { t } from "./texts";

export function MountingChoice() {
  return (
    <Choice<Mounting>
      label={t.mounting}
      options={[
        { value: "on", label: t.mountings.on },
        { value: "under", label: t.mountings.under },
      ]}
      value={mounting.value}
      onChange={(chosen) => {
        mounting.value = chosen;
      }}
    />
  );
}

export function StartButtons({ onStart }: { onStart?: () => void }) {
  const starting = (show: () => void) => () => {
    onStart?.();
    show();
    begin();
  };
  return (
    <div class="row">
      <Button kind="primary" icon="pyramid" onClick={starting(showHere)}>
        {t.showHere}
      </Button>
      <Button onClick={starting(openSecondWindow)}>{t.secondWindow}</Button>
    </div>
  );
}

export function HeaderButton() {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  if (!me.value) return null;
  return (
    <>
      <Button
        small
        kind="quiet"
        icon="pyramid"
        aria-label={t.hologram}
        title={t.hologram}
        onClick={() => setOpen(true)}
      />
      {open && (
        <Dialog title={t.hologram} onClose={close}>
          <p>{t.lead}</p>
          <MountingChoice />
          <StartButtons onStart={close} />
          <div class="row spread">
            <a href="/hologram" onClick={close}>
              {t.setUp}
            </a>
            <Button small kind="quiet" onClick={close}>
              {t.close}
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
