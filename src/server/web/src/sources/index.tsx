import "./sources.css";
import { api, useLoad } from "../api";
import { compareText } from "../lib/text";
import { useRoute } from "../shell/route";
import { Loaded } from "../ui";
import { Browser } from "./Browser";
import { Register } from "./register/Register";

async function readSources(signal: AbortSignal) {
  const { sources } = await api.getSources({}, signal);
  return sources.sort((a, b) => compareText(a.name, b.name));
}

export function SourcesView() {
  const { register, source } = useRoute().parameters;
  const load = useLoad(readSources, []);
  // One that was just registered is on its way.
  const isAwaited = load.isLoading && source !== undefined && !load.data?.some(({ name }) => name === source);
  return (
    <Loaded load={isAwaited ? { ...load, data: undefined } : load}>
      {(sources) => (register ? <Register sources={sources} /> : <Browser sources={sources} />)}
    </Loaded>
  );
}
