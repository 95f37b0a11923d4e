import type { Notice } from "../api";
import { hasLostToken, outage, status } from "../api/status";
import { useStore } from "../lib/store";
import { Icon, Notices } from "../ui";

function Alarm({ title, advice, errors }: { title: string; advice: string; errors?: Notice[] }) {
  return (
    <div class="banner" role="alert">
      <p class="row">
        <Icon name="warning" />
        <span>
          <strong>{title}</strong> {advice}
        </span>
      </p>
      <Notices errors={errors} isPlain />
    </div>
  );
}

/** Says that what the views show is not what the files say now, or that nothing can be saved any more. */
export function Banner() {
  const failure = useStore(outage);
  const isLockedOut = useStore(hasLostToken);
  const errors = useStore(status)?.errors ?? [];
  if (failure ? failure.status === 401 : isLockedOut) {
    const advice = "Open the address that it printed in another tab, and then carry on here.";
    return <Alarm title="The server was restarted, and has a new token." advice={advice} />;
  }
  if (failure) {
    const title = failure.status === 0 ? "The server is out of reach." : "The server refuses this page.";
    return <Alarm title={title} advice="Trying again…" errors={failure.errors} />;
  }
  if (errors.length === 0) return null;
  const advice = "Until it is mended, you see the last good version.";
  return <Alarm title="The workspace's files have an error." advice={advice} errors={errors} />;
}
