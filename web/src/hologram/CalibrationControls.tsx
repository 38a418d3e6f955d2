import { Button, Field } from "../ui";
import { MountingChoice } from "./Starting";
import { type Calibration, calibration, RANGES, UNCALIBRATED } from "./settings";
import { t } from "./texts";

export function CalibrationControls({ onDone }: { onDone: () => void }) {
  const set = (changes: Partial<Calibration>) => {
    calibration.value = { ...calibration.value, ...changes };
  };
  return (
    <div class="stack tight hologram-calibration">
      <p class="small">{t.calibrationHelp}</p>
      <MountingChoice />
      {(Object.keys(RANGES) as (keyof Calibration)[]).map((name) => (
        <Field key={name} label={t.ranges[name]}>
          <input
            type="range"
            min={RANGES[name][0]}
            max={RANGES[name][2]}
            step={0.005}
            value={calibration.value[name]}
            onInput={(event) => set({ [name]: event.currentTarget.valueAsNumber })}
          />
        </Field>
      ))}
      <div class="row">
        <Button small kind="primary" onClick={onDone}>
          {t.done}
        </Button>
        <Button small onClick={() => set(UNCALIBRATED)}>
          {t.reset}
        </Button>
      </div>
    </div>
  );
}
