import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { ApiError, api } from "../shell/api";
import { me, refreshMe } from "../shell/me";
import { chosenView, Empty, Tabs } from "../studio/parts";
import { Toast, useWork } from "../studio/useWork";
import { Loaded, Notice, Page, useLoad } from "../ui";
import { Assignments } from "./Assignments";
import { ClassChoice, chosenClass } from "./ClassChoice";
import { Gradebook } from "./Gradebook";
import { Members } from "./Members";
import type { PartProps } from "./parts";
import { Requests } from "./Requests";
import { Results } from "./Results";
import { useRefreshed } from "./useRefreshed";
import { Videos } from "./Videos";
import { className } from "./wording";

/** Joining is watched as it happens. Results cost the server more, while it has a class to judge. */
const PARTS = {
  gradebook: { Part: Gradebook, refreshSeconds: 30 },
  requests: { Part: Requests, refreshSeconds: 30 },
  assignments: { Part: Assignments, refreshSeconds: 30 },
  results: { Part: Results, refreshSeconds: 60 },
  videos: { Part: Videos, refreshSeconds: 60 },
  learners: { Part: Members, refreshSeconds: 5 },
};
const RETRY_SECONDS = 5;

const viewNames = (requests: number) => ({
  gradebook: t`Gradebook`,
  requests: requests ? t`Requests (${requests})` : t`Requests`,
  assignments: t`Assignments`,
  results: t`Results`,
  videos: t`Videos`,
  learners: t`Learners`,
});

async function loadClass() {
  try {
    return await api("GET /api/classroom", { query: { class_id: chosenClass.peek() } });
  } catch (error) {
    if (error instanceof ApiError && error.status === 404) chosenClass.value = null; // it was deleted
    if (error instanceof ApiError && error.status === 401) await refreshMe();
    throw error;
  }
}

export default function Classroom() {
  return me.value?.classroom ? <OpenClass /> : <WithoutClass />;
}

function WithoutClass() {
  const courses = useLoad(() => api("GET /api/courses"), []);
  const work = useWork();
  return (
    <Page title={t`Class`} narrow>
      <Empty icon="chart" title={t`Teach a class on your network`}>
        <p class="muted">{t`Learners join from their own phones and laptops, and you see how each is doing. Stop Holosign, and start it like this:`}</p>
        <code class="command">holosign serve --host 0.0.0.0</code>
      </Empty>
      <Loaded from={courses}>{(all) => <Videos courses={all} work={work} />}</Loaded>
      <Toast work={work} />
    </Page>
  );
}

function OpenClass() {
  const view = useRefreshed(loadClass, chosenClass.value ?? "");
  const courses = useLoad(() => api("GET /api/courses"), []);
  const work = useWork(view.reload);
  const trouble = view.stale ?? view.error ?? courses.error;
  useEffect(() => {
    if (!trouble) return;
    const timer = setTimeout(courses.error === trouble ? courses.reload : view.reload, RETRY_SECONDS * 1000);
    return () => clearTimeout(timer);
  }, [trouble]);
  return (
    <Page
      title={view.value ? className(view.value) : t`Class`}
      lead={view.value && plural({ count: view.value.members.length }, { one: "# learner", other: "# learners" })}
      actions={view.value && <ClassChoice view={view.value} work={work} />}
    >
      {view.stale && (
        <Notice tone="warn">{t`This page is not up to date, and keeps trying. ${{ cause: view.stale.message }}`}</Notice>
      )}
      <Loaded from={view}>
        {(loaded) => (
          <Loaded from={courses}>
            {(all) => <Parts key={loaded.id} view={loaded} courses={all} work={work} reload={view.reload} />}
          </Loaded>
        )}
      </Loaded>
      <Toast work={work} />
    </Page>
  );
}

function Parts({ reload, ...props }: PartProps & { reload: () => void }) {
  // Settled once: the join code must stay on the wall when the first learner has joined.
  const [first] = useState<"gradebook" | "learners">(props.view.members.length ? "gradebook" : "learners");
  const names = viewNames(props.view.requests);
  const shown = chosenView(names, first);
  const { Part, refreshSeconds } = PARTS[shown];
  useEffect(() => {
    const refresh = () => !document.hidden && !document.querySelector("dialog") && reload();
    const timer = setInterval(refresh, refreshSeconds * 1000);
    return () => clearInterval(timer);
  }, [shown]);
  return (
    <>
      <div class="class-tabs">
        <Tabs label={t`Parts of the class`} views={names} current={shown} />
      </div>
      <Part {...props} />
    </>
  );
}
