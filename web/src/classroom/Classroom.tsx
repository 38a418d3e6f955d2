import { plural, t } from "@lingui/core/macro";
import { useEffect, useState } from "preact/hooks";
import { api } from "../shell/api";
import { me } from "../shell/me";
import { chosenView, Empty, Tabs } from "../studio/parts";
import { Toast, useWork, type Work } from "../studio/useWork";
import { Loaded, Page, useLoad } from "../ui";
import type { ClassView, CourseSummary } from "../wire";
import { Assignments } from "./Assignments";
import { Members } from "./Members";
import { Results } from "./Results";

const viewNames = () => ({ results: t`Results`, assignments: t`Assignments`, learners: t`Learners` });

/** Joining is watched as it happens. Results cost the server more, while it has a class to judge. */
const REFRESH_SECONDS = { learners: 5, assignments: 30, results: 60 };

export default function Classroom() {
  return me.value?.classroom ? (
    <OpenClass />
  ) : (
    <Page title={t`Class`} narrow>
      <Empty icon="chart" title={t`Teach a class on your network`}>
        <p class="muted">{t`Learners join from their own phones and laptops, and you see how each is doing. Stop Holosign, and start it like this:`}</p>
        <code class="command">holosign serve --host 0.0.0.0</code>
      </Empty>
    </Page>
  );
}

function OpenClass() {
  const view = useLoad(() => api("GET /api/classroom"), []);
  const courses = useLoad(() => api("GET /api/courses"), []);
  const work = useWork(view.reload);
  return (
    <Page
      title={t`Class`}
      lead={view.value && plural({ count: view.value.members.length }, { one: "# learner", other: "# learners" })}
    >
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
  const [first] = useState<"results" | "learners">(props.view.members.length ? "results" : "learners");
  const shown = chosenView(viewNames(), first);
  useEffect(() => {
    const refresh = () => !document.hidden && !document.querySelector("dialog") && reload();
    const timer = setInterval(refresh, REFRESH_SECONDS[shown] * 1000);
    return () => clearInterval(timer);
  }, [shown]);
  const Part = { results: Results, assignments: Assignments, learners: Members }[shown];
  return (
    <>
      <Tabs label={t`Parts of the class`} views={viewNames()} current={shown} />
      <Part {...props} />
    </>
  );
}
