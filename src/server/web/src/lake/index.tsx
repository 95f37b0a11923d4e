import "./lake.css";
import { useStatus } from "../api";
import { useRoute } from "../shell/route";
import { EmptyState, Split } from "../ui";
import { Finder } from "./Finder";
import { TablePage } from "./TablePage";

function NoLake() {
  return (
    <EmptyState icon="waves" title="This server has no lake">
      <div class="stack">
        <p>A lake is a folder of data files, in which to find a source. Index one, and serve it:</p>
        <pre class="card">{"lavish index DIR\nlavish serve --lake DIR"}</pre>
      </div>
    </EmptyState>
  );
}

export function LakeView() {
  const { table } = useRoute().parameters;
  if (!useStatus().lake) return <NoLake />;
  return (
    <Split name="lake" share={0.3}>
      <Finder />
      {table === undefined ? (
        <EmptyState icon="table" title="Choose a table">
          Follow the topics, or search. A table then leads on to those that join or union with it.
        </EmptyState>
      ) : (
        <TablePage key={table} table={table} />
      )}
    </Split>
  );
}
