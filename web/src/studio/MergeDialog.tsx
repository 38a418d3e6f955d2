import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { language } from "../shell/language";
import { Field } from "../ui";
import type { StudioCourse, StudioSign } from "../wire";
import { signsOf } from "./api";
import { FormDialog } from "./parts";
import type { Work } from "./useWork";

interface Props {
  course: StudioCourse;
  /** The one that stays. */
  sign: StudioSign;
  other?: StudioSign;
  work: Work;
  onClose: () => void;
}

export function MergeDialog({ course, sign, other, work, onClose }: Props) {
  const [chosen, setChosen] = useState(other?.id ?? "");
  const others = signsOf(course)
    .filter(({ id }) => id !== sign.id)
    .sort((a, b) => a.name.localeCompare(b.name));
  const merge = async () => {
    await api("POST /api/studio/courses/{course}/signs/{sign}/merge", {
      path: { course: course.name, sign: chosen },
      body: { into: sign.id, language: language.value },
    });
    work.tell({ text: t`Merged` });
  };
  return (
    <FormDialog title={t`Merge into “${{ name: sign.name }}”`} action={t`Merge`} onSubmit={merge} onClose={onClose}>
      <Field label={t`The other sign`}>
        <select required value={chosen} onChange={(event) => setChosen(event.currentTarget.value)}>
          <option value="">{t`Choose a sign`}</option>
          {others.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </Field>
      <p class="muted">{t`“${{ name: sign.name }}” gains its takes, translations and lessons, and is found by its name too. The other sign goes to the bin, and learners' progress on it is not carried over.`}</p>
    </FormDialog>
  );
}
