// The address has the wrangle's `name`; the `page` of its rows that contain `find`; the `row` and `column` that are
// selected; the `tab` below the result, and that of the `hints`.
import "./wrangle.css";
import { api, useLoad } from "../api";
import { navigate, useRoute } from "../shell/route";
import { Button, EmptyState, Loaded } from "../ui";
import { Bench } from "./Bench";

function NoWrangle() {
  return (
    <EmptyState icon="wand" title="Nothing has been wrangled yet">
      <div class="stack">
        <p>
          Name the columns that you want and the files that have them. Lavish makes one clean table of those, which gets
          better with each hint that you give here.
        </p>
        <pre class="command">lavish wrangle --target 'price, street' --from a.csv b.json</pre>
      </div>
    </EmptyState>
  );
}

function Unknown({ name }: { name?: string }) {
  const back = <Button onClick={() => navigate("wrangle")}>Show another</Button>;
  return <EmptyState icon="search" title={`There is no wrangle “${name}”`} actions={back} />;
}

export function WrangleView() {
  const { name } = useRoute().parameters;
  return (
    <Loaded load={useLoad((signal) => api.getWrangles({}, signal), [])}>
      {({ wrangles }) => {
        if (wrangles.length === 0) return <NoWrangle />;
        const wrangle = name === undefined ? wrangles[0] : wrangles.find((other) => other.name === name);
        if (!wrangle) return <Unknown name={name} />;
        return <Bench key={wrangle.name} name={wrangle.name} names={wrangles.map((other) => other.name)} />;
      }}
    </Loaded>
  );
}
