import "./template.css";
import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { Button, Card, Choice, Field, Notice, Page } from "../ui";
import { type Ends, endsFor, PRESETS, SHEET, sheetsFor, slantOf } from "./cutting";

const screenNames = () => ({ phone: t`Phone`, tablet: t`Tablet`, monitor: t`24-inch monitor`, other: t`Another size` });

const cuttingSteps = () => [
  t`Print at 100%, not fitted to the page, and check the ruler. Join several sheets along the dashed lines.`,
  t`Trace the shape four times on clear, stiff plastic, and cut the pieces out.`,
  t`Tape their slanted edges together with clear tape.`,
];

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
      <Page title={t`Cutting template`} lead={t`One face of the pyramid at its true size.`} narrow>
        <Card>
          <Choice<Screen>
            label={t`Your screen`}
            options={(Object.keys(screenNames()) as Screen[]).map((value) => ({ value, label: screenNames()[value] }))}
            value={screen}
            onChange={setScreen}
          />
          {screen === "other" && (
            <div class="row">
              <Field label={t`Diagonal in inches`}>
                <input
                  type="number"
                  min={LEAST_INCHES}
                  max={MOST_INCHES}
                  step="any"
                  value={inches}
                  onInput={(event) => setInches(event.currentTarget.value)}
                />
              </Field>
              <Field label={t`Shape`}>
                <select value={aspect} onChange={(event) => setAspect(event.currentTarget.value)}>
                  {ASPECTS.map((each) => (
                    <option key={each}>{each}</option>
                  ))}
                </select>
              </Field>
            </div>
          )}
          {sound ? (
            <p>{sizeOf(ends)}</p>
          ) : (
            <Notice tone="bad">{t`Give a diagonal from ${{ least: LEAST_INCHES }} to ${{ most: MOST_INCHES }} inches.`}</Notice>
          )}
          {ends.narrow === 0 && sound && (
            <p class="muted">{t`This one comes to a point, so it needs a frame to stand on a screen. Under a screen it stands by itself.`}</p>
          )}
          <ol>
            {cuttingSteps().map((step) => (
              <li key={step}>{step}</li>
            ))}
          </ol>
          <div class="row">
            <Button kind="primary" disabled={!sound} onClick={() => print()}>
              {t`Print`}
            </Button>
          </div>
        </Card>
      </Page>
      {sound && <Sheets ends={ends} />}
    </div>
  );
}

function sizeOf(ends: Ends): string {
  return t`Cut four: ${{ wide: ends.wide }} mm at the wide end, ${{ narrow: ends.narrow }} mm at the narrow end, ${{ high: Math.round(slantOf(ends)) }} mm high.`;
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
            {sizeOf(ends)} {sheets.length > 1 && t`Row ${{ row: row + 1 }}, sheet ${{ column: column + 1 }}.`}
            <span class="template-ruler">{t`This must measure ${{ length: RULER }} mm`}</span>
          </figcaption>
          <svg viewBox={`${x} ${y} ${SHEET.width} ${SHEET.height}`} role="img" aria-label={t`Cutting template`}>
            <rect x={x} y={y} {...SHEET} visibility={sheets.length > 1 ? "visible" : "hidden"} />
            <polygon points={outline} />
          </svg>
        </figure>
      ))}
    </div>
  );
}
