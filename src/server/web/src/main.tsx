import "./style/tokens.css";
import "./style/base.css";
import { render } from "preact";
import { watchStatus } from "./api/status";
import { Shell } from "./shell/Shell";
import { watchRoute } from "./shell/route";
import { watchShortcuts } from "./shell/shortcuts";
import { watchTheme } from "./shell/theme";

watchTheme();
watchRoute();
watchShortcuts();
watchStatus();
render(<Shell />, document.body);
