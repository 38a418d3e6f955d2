import { t } from "@lingui/core/macro";
import { signal } from "@preact/signals";
import { ApiError, api } from "../shell/api";
import type { NewFile, UploadView } from "../wire";
import type { Chosen } from "./files";

const PART_BYTES = 4 * 2 ** 20;
const FILES_A_CALL = 200;
const RETRY_MS = 2000;
/** No answer, or a proxy's word that there is none. */
const PASSING = [0, 502, 503, 504];

/** How many choices of files are still on their way. Sending goes on while the teacher looks at other screens. */
export const sending = signal(0);
export const reconnecting = signal(false);
/** Why a file could not be sent, by its upload's id. */
export const unsent = signal<Record<string, string>>({});

let queue: Promise<unknown> = Promise.resolve();

/** Sends what the server does not have yet, so choosing the same files again resumes. */
export async function send(course: string, chosen: Chosen[], sign: Pick<NewFile, "name" | "replaces">): Promise<void> {
  sending.value++;
  addEventListener("beforeunload", askToStay);
  try {
    const uploads: UploadView[] = [];
    for (let first = 0; first < chosen.length; first += FILES_A_CALL) {
      const files = chosen.slice(first, first + FILES_A_CALL);
      const about = files.map(({ path, file }) => ({ path, size: file.size, modified: file.lastModified, ...sign }));
      uploads.push(
        ...(await patiently(() => api("POST /api/studio/courses/{course}/uploads", { path: { course }, body: about }))),
      );
    }
    for (const [index, upload] of uploads.entries()) {
      queue = queue.then(() => sendFile(course, upload, chosen[index].file));
    }
    await queue;
  } finally {
    if (--sending.value === 0) removeEventListener("beforeunload", askToStay);
  }
}

async function sendFile(course: string, announced: UploadView, file: File): Promise<void> {
  const { [announced.id]: _, ...others } = unsent.value;
  unsent.value = others;
  try {
    for (let upload = announced; upload.state === "uploading"; ) {
      // Read first: a card that was pulled out would otherwise look like a server that does not answer.
      const part = new Blob([await file.slice(upload.received, upload.received + PART_BYTES).arrayBuffer()]);
      const parts = { path: { course, upload: upload.id }, query: { offset: upload.received }, body: part };
      upload = await patiently(() => api("PUT /api/studio/courses/{course}/uploads/{upload}", parts));
    }
  } catch (error) {
    unsent.value = {
      ...unsent.value,
      [announced.id]:
        error instanceof ApiError ? error.message : t`The file could not be read. Is its drive still connected?`,
    };
  }
}

async function patiently<T>(call: () => Promise<T>): Promise<T> {
  for (;;) {
    try {
      return await call().finally(() => {
        reconnecting.value = false;
      });
    } catch (error) {
      if (!(error instanceof ApiError && PASSING.includes(error.status))) throw error;
      reconnecting.value = true;
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

function askToStay(event: BeforeUnloadEvent): void {
  event.preventDefault();
}
