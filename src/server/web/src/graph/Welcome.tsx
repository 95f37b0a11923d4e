import { EditButton } from "../ui";

function Pill({ x, y, width, tone, text }: { x: number; y: number; width: number; tone: string; text: string }) {
  const height = tone === "concept" ? 36 : 24;
  return (
    <g data-tone={tone}>
      <rect x={x - width / 2} y={y - height / 2} width={width} height={height} rx={tone === "concept" ? 9 : 12} />
      <text x={x} y={y}>
        {text}
      </text>
    </g>
  );
}

/** For a workspace that has no concept yet. */
export function Welcome({ onStart }: { onStart: () => void }) {
  return (
    <div class="state welcome">
      <svg viewBox="0 0 440 170" width={440} aria-hidden="true">
        <path d="M120 85L66 22M120 85L76 148M330 85L376 22M330 85L372 148M172 85H288m-7-4l7 4-7 4" />
        <text x={228} y={72}>
          places
        </text>
        <Pill x={120} y={85} width={104} tone="concept" text="Customer" />
        <Pill x={330} y={85} width={80} tone="concept" text="Order" />
        <Pill x={66} y={22} width={96} tone="feature" text="customerId" />
        <Pill x={76} y={148} width={62} tone="feature" text="email" />
        <Pill x={376} y={22} width={72} tone="feature" text="orderId" />
        <Pill x={372} y={148} width={58} tone="feature" text="total" />
      </svg>
      <h2>Describe your domain once</h2>
      <p class="muted">
        The global graph has the things that you ask about, their features and the relations between them. Queries use
        only these names, so they keep working when a source changes.
      </p>
      <div class="row">
        <EditButton look="primary" icon="plus" keys="c" onClick={onStart}>
          Add the first concept
        </EditButton>
      </div>
      <p class="muted small">
        Or put a Turtle or OWL file in <code>ontologies/</code>, and it appears here.
      </p>
    </div>
  );
}
