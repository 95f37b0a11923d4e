import { Spinner } from "../ui";

/** For work that may take a while, since it reads data. */
export function Waiting({ children }: { children: string }) {
  return (
    <div class="state waiting">
      <Spinner label={children} />
      <p class="muted">{children}</p>
    </div>
  );
}
