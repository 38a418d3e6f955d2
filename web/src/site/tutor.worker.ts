// Holosign's own Python, off the page's thread. It answers one request at a time, and stores what that changed.
import { exclusively } from "../shell/files";
import type { Contents } from "./contents";
import { HOME, loadPython } from "./python";
import { Records } from "./records";

export interface Start {
  archives: Contents["python"];
  records: string;
}

export interface Asked {
  method: string;
  url: string;
  type: string;
  body: Uint8Array;
}

export type Told =
  | { status: number; headers: Record<string, string>; body: Uint8Array<ArrayBuffer>; stored: boolean }
  | { failure: "start" | "storage"; cause: string };

const NOTHING = new Uint8Array();

async function start({ archives, records: name }: Start): Promise<(asked: Asked) => Promise<Told>> {
  const [pyodide, records] = [await loadPython(archives), new Records(name)];
  const tutor = pyodide.pyimport("holosign.server.in_browser.starting").start_tutor(HOME);
  let revision = -1;

  async function answer({ method, url, type, body }: Asked): Promise<Told> {
    const latest = await records.revision();
    if (latest !== revision) tutor.open_records((await records.file()) ?? NOTHING);
    // Until it is known to be stored, what is in memory counts as nothing.
    revision = -1;
    const reply = await tutor.answer(method, url, type, body);
    const [status, headers, content, changes] = reply.toJs();
    reply.destroy();
    if (changes) await records.store(changes, latest);
    revision = changes ? latest + 1 : latest;
    return { status, headers, body: content, stored: Boolean(changes) };
  }

  return (asked) => exclusively(`holosign records ${name}`, () => answer(asked));
}

const failed = (failure: "start" | "storage") => (error: unknown) => ({ failure, cause: String(error) });

self.onmessage = ({ data }: MessageEvent<Start>) => {
  const started = start(data);
  let queue: Promise<unknown> = started.catch(() => {});
  self.onmessage = ({ data: asked, ports: [port] }: MessageEvent<Asked>) => {
    queue = queue
      .then(() => started.then((answer) => answer(asked).catch(failed("storage")), failed("start")))
      .then((told) => port.postMessage(told));
  };
};
