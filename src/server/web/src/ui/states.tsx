import type { ComponentChildren } from "preact";
import type { ApiError, Load } from "../api";
import { Button } from "./Button";
import { Icon, type IconName } from "./Icon";
import { Notices } from "./Notices";

interface EmptyStateProps {
  icon?: IconName;
  title: string;
  /** What would be here, and how to get it. */
  children?: ComponentChildren;
  actions?: ComponentChildren;
}

export function EmptyState({ icon, title, children, actions }: EmptyStateProps) {
  return (
    <div class="state">
      {icon && (
        <span class="emblem">
          <Icon name={icon} size={24} />
        </span>
      )}
      <h2>{title}</h2>
      {children && <div class="muted">{children}</div>}
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: ApiError; onRetry?: () => void }) {
  return (
    <div class="state">
      <Notices errors={error.errors} warnings={error.warnings} />
      {onRetry && (
        <Button icon="refresh" onClick={onRetry}>
          Try again
        </Button>
      )}
    </div>
  );
}

export function Spinner({ label = "Loading" }: { label?: string }) {
  return <span class="spinner" role="progressbar" aria-label={label} />;
}

/** Shows a load's data, or else its error, or that it is on its way. */
export function Loaded<T>({ load, children }: { load: Load<T>; children: (data: T) => ComponentChildren }) {
  if (load.data !== undefined) return <>{children(load.data)}</>;
  if (load.error) return <ErrorState error={load.error} onRetry={load.reload} />;
  return <div class="state waiting">{load.isLoading && <Spinner />}</div>;
}
