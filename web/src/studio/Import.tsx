import { t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { address, type Params, path } from "../shell/router";
import { Icon, LinkButton, Loaded, Page, useLoad } from "../ui";
import type { UploadView } from "../wire";
import { loadCourse, loadUploads } from "./api";
import { type Chosen, dropped, picked } from "./files";
import { ImportStatus } from "./ImportStatus";
import { NamingGrid } from "./NamingGrid";
import { Back, FileButton } from "./parts";
import { send, sending } from "./uploader";
import { Toast, useWork } from "./useWork";

const POLL_MS = 1000;

export default function Import({ params }: { params: Params }) {
  const course = useLoad(() => loadCourse(params.course), []);
  const { uploads, refresh } = useUploads(params.course);
  const work = useWork(refresh);
  const [over, setOver] = useState(false);

  const add = async (choice: Chosen[] | Promise<Chosen[]>) => {
    const name = address.value.searchParams.get("name");
    try {
      const chosen = await choice;
      if (!chosen.length) throw new Error(t`There were no files in that.`);
      await send(params.course, chosen, name ?? "");
      refresh();
    } catch (error) {
      work.tell({ text: (error as Error).message, failed: true });
    }
  };
  // On the whole window: a browser would open a video that just misses the target, and leave the import.
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") add(dropped(event.dataTransfer));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, []);

  const empty = !uploads?.length;
  return (
    <Loaded from={course}>
      {(loaded) => (
        <>
          <Back href={path`/studio/${loaded.name}`}>{loaded.title}</Back>
          <Page title={t`Add signs`} lead={t`Learners see nothing of this until you publish it.`}>
            <section class="drop-zone" data-over={over} data-empty={empty}>
              {empty && <Icon name="upload" />}
              <h2>{t`Drop videos or a whole folder here`}</h2>
              {empty && (
                <p class="muted">{t`One sign a video, or one long video with your hands lowered between signs. Sound and location are removed.`}</p>
              )}
              <div class="row">
                <FileButton primary={empty} multiple onFiles={(files) => add(picked(files))}>
                  {t`Choose videos`}
                </FileButton>
                <FileButton folder onFiles={(files) => add(picked(files))}>
                  {t`Choose a folder`}
                </FileButton>
                <LinkButton icon="camera" href={path`/studio/${loaded.name}/record`}>
                  {t({ message: "Record a sign", context: "instead of uploading" })}
                </LinkButton>
              </div>
            </section>
            {uploads && <ImportStatus course={loaded.name} uploads={uploads} work={work} />}
            {uploads && <NamingGrid course={loaded} uploads={uploads} work={work} />}
          </Page>
          <Toast work={work} />
        </>
      )}
    </Loaded>
  );
}

/** Follows the server while it has work. The last list stays in view while the server is away. */
function useUploads(course: string): { uploads?: UploadView[]; refresh: () => void } {
  const [uploads, setUploads] = useState<UploadView[]>();
  const [round, setRound] = useState(0);
  const isSending = sending.value > 0;
  useEffect(() => {
    let wanted = true;
    let timer: ReturnType<typeof setTimeout>;
    const poll = async () => {
      const found = await loadUploads(course).catch(() => undefined);
      if (!wanted) return;
      if (found) setUploads(found);
      if (!found || isSending || found.some(({ state }) => state === "preparing")) timer = setTimeout(poll, POLL_MS);
    };
    poll();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [round, isSending]);
  return { uploads, refresh: () => setRound((count) => count + 1) };
}
