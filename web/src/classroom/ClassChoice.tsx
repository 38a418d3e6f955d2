import { plural, t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { api } from "../shell/api";
import { remembered } from "../shell/preferences";
import { navigate } from "../shell/router";
import { FormDialog } from "../studio/parts";
import { Button, Field } from "../ui";
import type { PartProps } from "./parts";
import { className } from "./wording";

export const chosenClass = remembered<string | null>("class", null);

/** Switches between the teacher's classes, and adds, renames or deletes one. */
export function ClassChoice({ view, work }: Omit<PartProps, "courses">) {
  const [dialog, setDialog] = useState<"add" | "rename" | "delete" | null>(null);
  const onClose = () => setDialog(null);
  const [path, name, several] = [{ class_id: view.id }, className(view), view.classes.length > 1];
  const save = async (fields: FormData) => {
    const body = { name: String(fields.get("name")) };
    if (dialog === "rename") await api("PATCH /api/classroom/classes/{class_id}", { path, body });
    else {
      chosenClass.value = (await api("POST /api/classroom/classes", { body })).id;
      navigate("?view=learners");
    }
    work.tell({ text: t`Saved` });
  };
  const remove = async () => {
    await api("DELETE /api/classroom/classes/{class_id}", { path });
    chosenClass.value = null;
    work.tell({ text: t`Deleted “${name}”.` });
  };
  return (
    <>
      {several && (
        <select
          aria-label={t`Class`}
          value={view.id}
          onChange={(event) => (chosenClass.value = event.currentTarget.value)}
        >
          {view.classes.map((each) => (
            <option key={each.id} value={each.id}>
              {className(each)}
            </option>
          ))}
        </select>
      )}
      <Button small kind="quiet" icon="edit" aria-label={t`Rename the class`} onClick={() => setDialog("rename")} />
      {several && (
        <Button small kind="quiet" icon="trash" aria-label={t`Delete the class`} onClick={() => setDialog("delete")} />
      )}
      <Button small icon="plus" onClick={() => setDialog("add")}>
        {t`New class`}
      </Button>
      {(dialog === "add" || dialog === "rename") && (
        <FormDialog
          title={dialog === "add" ? t`New class` : t`Rename the class`}
          action={t`Save`}
          onSubmit={save}
          onClose={onClose}
        >
          <Field label={t`Name of the class`} hint={t`Each class has its own code, roster and assignments.`}>
            <input name="name" required maxLength={60} defaultValue={dialog === "add" ? "" : view.name} />
          </Field>
        </FormDialog>
      )}
      {dialog === "delete" && (
        <FormDialog title={t`Delete “${name}”?`} action={t`Delete`} danger onSubmit={remove} onClose={onClose}>
          <p>{t`Its ${plural({ count: view.members.length }, { one: "# learner", other: "# learners" })}, their results and the graded videos are erased for good. Export the gradebook first.`}</p>
        </FormDialog>
      )}
    </>
  );
}
