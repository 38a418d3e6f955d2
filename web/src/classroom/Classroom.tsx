import { useEffect, useState } from "preact/hooks";
import { api } from "../shell/api";
import { me } from "../shell/me";
import { strings } from "../shell/strings";
import { chosenView, Empty, Tabs } from "../studio/parts";
import { Toast, useWork, type Work } from "../studio/useWork";
import { Loaded, Page, useLoad } from "../ui";
import type { ClassView, CourseSummary } from "../wire";
import { Assignments } from "./Assignments";
import { Members } from "./Members";
import { Results } from "./Results";
import { section } from "./routes";

const t = strings({
  en: {
    parts: "Parts of the class",
    views: { results: "Results", assignments: "Assignments", learners: "Learners" },
    size: (count: number) => (count === 1 ? "1 learner" : `${count} learners`),
    alone: "Teach a class on your network",
    aloneHint:
      "Learners join from their own phones and laptops, and you see how each is doing. Stop Holosign, and start it like this:",
  },
  ko: {
    parts: "학급 메뉴",
    views: { results: "결과", assignments: "과제", learners: "학습자" },
    size: (count: number) => `학습자 ${count}명`,
    alone: "같은 네트워크에서 수업하기",
    aloneHint:
      "학습자가 각자의 휴대전화나 노트북으로 참여하고, 선생님은 결과를 볼 수 있어요. Holosign을 끄고 이렇게 다시 시작하세요.",
  },
});

/** Joining is watched as it happens. Results cost the server more, while it has a class to judge. */
const REFRESH_SECONDS = { learners: 5, assignments: 30, results: 60 };

export default function Classroom() {
  return me.value?.classroom ? (
    <OpenClass />
  ) : (
    <Page title={section.classroom} narrow>
      <Empty icon="chart" title={t.alone}>
        <p class="muted">{t.aloneHint}</p>
        <code class="command">holosign serve --host 0.0.0.0</code>
      </Empty>
    </Page>
  );
}

function OpenClass() {
  const view = useLoad(() => api<ClassView>("GET", "/api/classroom"), []);
  const courses = useLoad(() => api<CourseSummary[]>("GET", "/api/courses"), []);
  const work = useWork(view.reload);
  return (
    <Page title={section.classroom} lead={view.value && t.size(view.value.members.length)}>
      <Loaded from={view}>
        {(loaded) => (
          <Loaded from={courses}>
            {(all) => <Parts view={loaded} courses={all} work={work} reload={view.reload} />}
          </Loaded>
        )}
      </Loaded>
      <Toast work={work} />
    </Page>
  );
}

/** A part that loads more does so again whenever `view` is a new object. */
export interface PartProps {
  view: ClassView;
  courses: CourseSummary[];
  work: Work;
}

function Parts({ reload, ...props }: PartProps & { reload: () => void }) {
  // Settled once: the join code must stay on the wall when the first learner has joined.
  const [first] = useState<keyof typeof t.views>(props.view.members.length ? "results" : "learners");
  const shown = chosenView(t.views, first);
  useEffect(() => {
    const refresh = () => !document.hidden && !document.querySelector("dialog") && reload();
    const timer = setInterval(refresh, REFRESH_SECONDS[shown] * 1000);
    return () => clearInterval(timer);
  }, [shown]);
  const Part = { results: Results, assignments: Assignments, learners: Members }[shown];
  return (
    <>
      <Tabs label={t.parts} views={t.views} current={shown} />
      <Part {...props} />
    </>
  );
}
