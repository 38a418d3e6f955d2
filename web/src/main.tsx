import "./ui/tokens.css";
import "./ui/base.css";
import { render } from "preact";
import { App } from "./shell/App";
import { followLanguage } from "./shell/language";
import { followLinks } from "./shell/router";

followLinks();
followLanguage().then(() => render(<App />, document.getElementById("app") as HTMLElement));
