import "./sources.css";
import { api, useLoad } from "../api";
import { useRoute } from "../shell/route";
import { Loaded } from "../ui";
import { Browser } from "./Browser";
import { Register } from "./register/Register";

export function SourcesView() {
  const { register } = useRoute().parameters;
  const load = useLoad((signal) => api.getSources({}, signal), []);
  return (
    <Loaded load={load}>
      {({ sources }) => (register ? <Register sources={sources} /> : <Browser sources={sources} />)}
    </Loaded>
  );
}
