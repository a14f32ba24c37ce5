import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/panels.css";
import { effect } from "@preact/signals";
import { render } from "preact";
import { language, theme } from "./device/settings";
import { App } from "./frame/App";

effect(() => {
  document.documentElement.lang = language.value;
  document.documentElement.dataset.theme = theme.value;
});

render(<App />, document.getElementById("app") ?? document.body);
