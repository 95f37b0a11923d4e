import "./sources.css";
import { api, useLoad } from "../api";
import { useRoute } from "../shell/route";
import { Loaded } from "../ui";
import { Browser } from "./Browser";
import { Register } from "./register/Register";

export function SourcesView() {
  const { register, source } = useRoute().parameters;
  const load = useLoad((signal) => api.getSources({}, signal), []);
  // One that was just registered is on its way.
  const isAwaited = load.isLoading && source !== undefined && !load.data?.sources.some(({ name }) => name === source);
  return (
    <Loaded load={isAwaited ? { ...load, data: undefined } : load}>
      {({ sources }) => (register ? <Register sources={sources} /> : <Browser sources={sources} />)}
    </Loaded>
  );
}
