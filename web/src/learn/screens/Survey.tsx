import { navigate } from "../../shell/router";
import { survey, t } from "../modes/survey";
import { FlowPage } from "./FlowPage";

export default function Survey() {
  return <FlowPage name={t.name} script={survey} exit={() => navigate("/")} />;
}
