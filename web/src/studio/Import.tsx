import { useEffect, useState } from "preact/hooks";
import { api, path } from "../shell/api";
import { address, type Params } from "../shell/router";
import { strings } from "../shell/strings";
import { Icon, LinkButton, Loaded, Page, useLoad } from "../ui";
import type { UploadView } from "../wire";
import { loadCourse } from "./api";
import { type Chosen, dropped, picked } from "./files";
import { ImportStatus } from "./ImportStatus";
import { worded } from "./messages";
import { NamingGrid } from "./NamingGrid";
import { Back, FileButton } from "./parts";
import { common } from "./strings";
import { send, sending, uploadsUrl } from "./uploader";
import { Toast, useWork } from "./useWork";

const t = strings({
  en: {
    lead: "Learners see nothing of this until you publish it.",
    drop: "Drop videos or a whole folder here",
    dropHint:
      "One sign a video, or one long video with your hands lowered between signs. Sound and location are removed.",
    files: "Choose videos",
    folder: "Choose a folder",
    record: "Record a sign",
    nothing: "There were no files in that.",
  },
  ko: {
    lead: "게시하기 전에는 학습자에게 보이지 않아요.",
    drop: "영상이나 폴더를 여기에 끌어다 놓으세요",
    dropHint: "영상마다 수어 하나도 좋고, 수어 사이에 손을 내린 긴 영상도 좋아요. 소리와 위치 정보는 지워져요.",
    files: "영상 선택",
    folder: "폴더 선택",
    record: "직접 녹화",
    nothing: "파일이 없어요.",
  },
});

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
      if (!chosen.length) throw new Error(t.nothing);
      await send(params.course, chosen, name ?? "");
      refresh();
    } catch (error) {
      work.tell({ text: worded((error as Error).message), failed: true });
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
          <Page title={common.addSigns} lead={t.lead}>
            <section class="drop-zone" data-over={over} data-empty={empty}>
              {empty && <Icon name="upload" />}
              <h2>{t.drop}</h2>
              {empty && <p class="muted">{t.dropHint}</p>}
              <div class="row">
                <FileButton primary={empty} multiple onFiles={(files) => add(picked(files))}>
                  {t.files}
                </FileButton>
                <FileButton folder onFiles={(files) => add(picked(files))}>
                  {t.folder}
                </FileButton>
                <LinkButton icon="camera" href={path`/studio/${loaded.name}/record`}>
                  {t.record}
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
      const found = await api<UploadView[]>("GET", uploadsUrl(course)).catch(() => undefined);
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
