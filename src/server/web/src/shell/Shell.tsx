import "./shell.css";
import type { ComponentChildren, ComponentType } from "preact";
import { useEffect, useErrorBoundary, useState } from "preact/hooks";
import { asApiError, useCanEdit, useStatus } from "../api";
import { status } from "../api/status";
import { GraphView } from "../graph";
import { LakeView } from "../lake";
import { useStore } from "../lib/store";
import { LinksView } from "../links";
import { QueryView } from "../query";
import { SourcesView } from "../sources";
import { Button, ErrorState, explainReadOnly, Icon, type IconName, ReadOnlyDialog, Toasts } from "../ui";
import { WrangleView } from "../wrangle";
import { Banner } from "./Banner";
import { Help } from "./Help";
import { hrefOf, lastParameters, navigate, useRoute, type View } from "./route";
import { useShortcuts } from "./shortcuts";
import { theme, toggleTheme } from "./theme";

const VIEWS: { view: View; title: string; icon: IconName; Content: ComponentType }[] = [
  { view: "graph", title: "Global graph", icon: "graph", Content: GraphView },
  { view: "query", title: "Query", icon: "play", Content: QueryView },
  { view: "sources", title: "Sources", icon: "database", Content: SourcesView },
  { view: "links", title: "Links", icon: "link", Content: LinksView },
  { view: "lake", title: "Lake", icon: "waves", Content: LakeView },
  { view: "wrangle", title: "Wrangle", icon: "wand", Content: WrangleView },
];

function Navigation({ current }: { current: View }) {
  return (
    <nav aria-label="Views">
      {VIEWS.map(({ view, title, icon }) => (
        <a href={hrefOf(view, lastParameters(view))} aria-current={view === current ? "page" : undefined}>
          <Icon name={icon} />
          {title}
        </a>
      ))}
    </nav>
  );
}

function Header({ current }: { current: View }) {
  const [isHelping, setHelping] = useState(false);
  const isDark = useStore(theme) === "dark";
  useShortcuts("Everywhere", [
    ...VIEWS.map(({ view, title }, index) => ({
      keys: String(index + 1),
      does: `Go to ${title}`,
      run: () => navigate(view, lastParameters(view)),
    })),
    { keys: "t", does: "Switch between light and dark", run: toggleTheme },
    { keys: "?", does: "Show these shortcuts", run: () => setHelping(true) },
  ]);
  return (
    <header class="top">
      <img src="/icon.svg" alt="" width={22} height={22} />
      <h1>
        Lavish <span class="muted">{useStatus().workspace}</span>
      </h1>
      <Navigation current={current} />
      {!useCanEdit() && (
        <Button icon="lock" look="quiet" onClick={explainReadOnly}>
          Read-only
        </Button>
      )}
      <Button
        icon={isDark ? "sun" : "moon"}
        look="quiet"
        label={isDark ? "Light theme" : "Dark theme"}
        keys="t"
        onClick={toggleTheme}
      />
      <Button icon="keyboard" look="quiet" label="Keyboard shortcuts" keys="?" onClick={() => setHelping(true)} />
      {isHelping && <Help onClose={() => setHelping(false)} />}
    </header>
  );
}

/** A fault in one view leaves the others in reach. */
function Boundary({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary() as [unknown, () => void];
  return error ? <ErrorState error={asApiError(error)} onRetry={retry} /> : <>{children}</>;
}

export function Shell() {
  const { view } = useRoute();
  const workspace = useStore(status)?.workspace;
  const { title, Content } = VIEWS.find((entry) => entry.view === view)!;
  useEffect(() => {
    document.title = [title, workspace, "Lavish"].filter(Boolean).join(" · ");
  }, [title, workspace]);
  if (workspace === undefined) return <Banner />;
  return (
    <>
      <Header current={view} />
      <Banner />
      <main aria-label={title}>
        <Boundary key={view}>
          <Content />
        </Boundary>
      </main>
      <ReadOnlyDialog />
      <Toasts />
    </>
  );
}
