import { t } from "@lingui/core/macro";
import { FlowPage } from "../learn/screens/FlowPage";
import { InCourse } from "../learn/screens/InCourse";
import { navigate, type Params } from "../shell/router";
import { doAssignment } from "./assignmentFlow";

export default function DoAssignment({ params }: { params: Params }) {
  return (
    <InCourse name={params.course}>
      {(course) => (
        <FlowPage
          name={t`Homework`}
          script={(flow) => doAssignment(flow, course, params.assignment)}
          exit={() => navigate("/homework", { replace: true })}
        />
      )}
    </InCourse>
  );
}
