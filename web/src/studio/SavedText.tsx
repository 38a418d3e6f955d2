import { t } from "@lingui/core/macro";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui";
import { draftKey, drafts, keepDraft } from "./drafts";

interface Props {
  /** Tells the field from the screen's others. */
  name: string;
  value: string;
  /** Gives whether it was saved. */
  onSave: (value: string) => Promise<boolean>;
  onType?: (value: string) => void;
  /** For a text area. */
  rows?: number;
  maxLength?: number;
  lang?: string;
  placeholder?: string;
  disabled?: boolean;
  "aria-label"?: string;
  enterKeyHint?: "next";
}

/**
 * Text that is saved on leaving the field or the page. Until that has worked the tab keeps it, through a reload too,
 * and no late answer replaces it.
 */
export function SavedText({ name, value, onSave, onType, rows, ...rest }: Props) {
  const [key] = useState(draftKey(name));
  const [typed, setTyped] = useState(() => drafts.get(key));
  const [unsaved, setUnsaved] = useState(false);
  const sent = useRef<string | null>(null);
  const save = useRef(async () => {});
  save.current = async () => {
    const draft = drafts.get(key);
    if (draft === undefined || draft === sent.current) return;
    sent.current = draft;
    const saved = await onSave(draft);
    sent.current = null;
    setUnsaved(!saved);
    if (saved && drafts.get(key) === draft) keepDraft(key, undefined);
  };
  useEffect(() => {
    const saveNow = () => void save.current();
    const saveIfHidden = () => document.hidden && saveNow();
    saveNow();
    document.addEventListener("visibilitychange", saveIfHidden);
    return () => {
      document.removeEventListener("visibilitychange", saveIfHidden);
      saveNow();
    };
  }, []);
  // Once it is saved, the field follows the server again, and so another tab's changes.
  useEffect(() => setTyped(drafts.get(key)), [value]);

  const props = {
    maxLength: rows && 20_000,
    ...rest,
    "aria-invalid": unsaved,
    value: typed ?? value,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => {
      keepDraft(key, currentTarget.value);
      setTyped(currentTarget.value);
      onType?.(currentTarget.value);
    },
    onChange: () => save.current(),
  };
  return (
    <>
      {rows ? <textarea rows={rows} {...props} /> : <input {...props} />}
      {unsaved && (
        <span class="row unsaved small">
          {t`Not saved`}
          <Button small onClick={() => save.current()}>
            {t`Try again`}
          </Button>
        </span>
      )}
    </>
  );
}
