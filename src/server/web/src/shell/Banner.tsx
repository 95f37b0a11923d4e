import { outage, status } from "../api/status";
import { useStore } from "../lib/store";
import { Icon, Notices } from "../ui";

/** Says that what the views show is not what the files say now. */
export function Banner() {
  const failure = useStore(outage);
  const errors = useStore(status)?.errors ?? [];
  if (!failure && errors.length === 0) return null;
  const [title, advice] = failure
    ? [failure.status === 0 ? "The server is out of reach." : "The server refuses this page.", "Trying again…"]
    : ["The workspace's files have an error.", "Until it is mended, you see the last good version."];
  return (
    <div class="banner" role="alert">
      <p class="row">
        <Icon name="warning" />
        <strong>{title}</strong> {advice}
      </p>
      <Notices errors={failure?.errors ?? errors} isPlain />
    </div>
  );
}
