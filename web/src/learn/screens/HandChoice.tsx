import { t } from "@lingui/core/macro";
import { dominantHand, type Side } from "../../shell/preferences";
import { Choice } from "../../ui";
import { handNames } from "../wording";

export function HandChoice() {
  const options = (["left", "right"] as const).map((value) => ({ value, label: handNames()[value] }));
  const choose = (side: Side) => {
    dominantHand.value = side;
  };
  return (
    <Choice label={t`Which hand do you write with?`} options={options} value={dominantHand.value} onChange={choose} />
  );
}
