import { t } from "@lingui/core/macro";
import { navigate } from "../../shell/router";
import { survey } from "../modes/survey";
import { FlowPage } from "./FlowPage";

export default function Survey() {
  return <FlowPage name={t`Survey`} script={survey} exit={() => navigate("/")} />;
}
