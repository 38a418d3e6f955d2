import "./template.css";
import { useState } from "preact/hooks";
import { Button, Card, Choice, Field, Notice, Page } from "../ui";
import { type Ends, endsFor, PRESETS, SHEET, sheetsFor, slantOf } from "./cutting";
import { t } from "./texts";

type Screen = keyof typeof PRESETS | "other";

const ASPECTS = ["16:9", "16:10", "4:3", "3:2", "19.5:9", "21:9"];
const [LEAST_INCHES, MOST_INCHES] = [3, 85];
const RULER = 100;

/** A pyramid's face at its true size, over as many sheets as it takes. */
export default function Template() {
  const [screen, setScreen] = useState<Screen>("phone");
  const [inches, setInches] = useState("15.6");
  const [aspect, setAspect] = useState(ASPECTS[0]);
  const [long, short] = aspect.split(":").map(Number);
  const sound = screen !== "other" || (Number(inches) >= LEAST_INCHES && Number(inches) <= MOST_INCHES);
  const ends = screen === "other" ? endsFor(Number(inches), long / short) : PRESETS[screen];
  return (
    <div class="template">
      <Page title={t.template} lead={t.templateLead} narrow>
        <Card>
          <Choice<Screen>
            label={t.screen}
            options={(Object.keys(t.screens) as Screen[]).map((value) => ({ value, label: t.screens[value] }))}
            value={screen}
            onChange={setScreen}
          />
          {screen === "other" && (
            <div class="row">
              <Field label={t.diagonal}>
                <input
                  type="number"
                  min={LEAST_INCHES}
                  max={MOST_INCHES}
                  step="any"
                  value={inches}
                  onInput={(event) => setInches(event.currentTarget.value)}
                />
              </Field>
              <Field label={t.aspect}>
                <select value={aspect} onChange={(event) => setAspect(event.currentTarget.value)}>
                  {ASPECTS.map((each) => (
                    <option key={each}>{each}</option>
                  ))}
                </select>
              </Field>
            </div>
          )}
          {sound ? <p>{sizeOf(ends)}</p> : <Notice tone="bad">{t.badDiagonal(LEAST_INCHES, MOST_INCHES)}</Notice>}
          {ends.narrow === 0 && sound && <p class="muted">{t.pointed}</p>}
          <ol>
            {t.cuttingSteps.map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <div class="row">
            <Button kind="primary" disabled={!sound} onClick={() => print()}>
              {t.print}
            </Button>
          </div>
        </Card>
      </Page>
      {sound && <Sheets ends={ends} />}
    </div>
  );
}

function sizeOf(ends: Ends): string {
  return t.size(ends.wide, ends.narrow, Math.round(slantOf(ends)));
}

function Sheets({ ends }: { ends: Ends }) {
  const { wide, narrow } = ends;
  const slant = slantOf(ends);
  const outline = `0,0 ${wide},0 ${(wide + narrow) / 2},${slant} ${(wide - narrow) / 2},${slant}`;
  const sheets = sheetsFor(ends);
  return (
    <div class="template-sheets">
      {sheets.map(({ x, y, row, column }) => (
        <figure key={`${row} ${column}`}>
          <figcaption>
            {sizeOf(ends)} {sheets.length > 1 && t.sheet(row + 1, column + 1)}
            <span class="template-ruler">{t.ruler(RULER)}</span>
          </figcaption>
          <svg viewBox={`${x} ${y} ${SHEET.width} ${SHEET.height}`} role="img" aria-label={t.template}>
            <rect x={x} y={y} {...SHEET} visibility={sheets.length > 1 ? "visible" : "hidden"} />
            <polygon points={outline} />
          </svg>
        </figure>
      ))}
    </div>
  );
}
