const KEY = "holosign.v1.drafts";

/** Text that was typed in this tab and is not saved yet, by screen and field. It outlasts a reload. */
export const drafts = new Map<string, string>(stored());

function stored(): [string, string][] {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
  } catch {
    return [];
  }
}

export function keepDraft(key: string, text: string | undefined): void {
  if (text === undefined) drafts.delete(key);
  else drafts.set(key, text);
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...drafts]));
  } catch {
    // With storage blocked, a draft lasts until the page is left.
  }
}

export const draftKey = (field: string) => `${location.pathname} ${field}`;

/** The fields of this screen that have a draft. */
export const draftNames = () =>
  [...drafts.keys()].flatMap((key) => (key.startsWith(draftKey("")) ? key.slice(draftKey("").length) : []));
