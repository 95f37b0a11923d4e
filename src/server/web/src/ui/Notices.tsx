import type { Notice } from "../api";
import { Icon } from "./Icon";

/** Text in the request has only a line to name. */
function placeOf({ file, line, column }: Notice): string {
  if (file === null || file.startsWith("<")) return line === null ? "" : `line ${line}`;
  return [file, line, column].filter(Boolean).join(":");
}

const withCode = (text: string) =>
  text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? <code>{part}</code> : part));

function Item({ notice, tone }: { notice: Notice; tone: "danger" | "warning" }) {
  const place = placeOf(notice);
  return (
    <li data-tone={tone}>
      <Icon name={tone === "danger" ? "warning" : "info"} />
      <div class="grow">
        <p>
          <span class="unseen">{tone === "danger" ? "Error: " : "Warning: "}</span>
          {place && <code class="place">{place} </code>}
          {notice.message}
        </p>
        {notice.hint && <p class="muted">{withCode(notice.hint)}</p>}
      </div>
    </li>
  );
}

interface NoticesProps {
  errors?: Notice[];
  warnings?: Notice[];
  /** Without boxes and icons, inside something that has its own. */
  isPlain?: boolean;
}

/** The server's errors and warnings, with their files, lines and hints. Nothing, if there are none. */
export function Notices({ errors = [], warnings = [], isPlain }: NoticesProps) {
  if (errors.length + warnings.length === 0) return null;
  return (
    <div role={isPlain ? undefined : errors.length > 0 ? "alert" : "status"}>
      <ul class={isPlain ? "notices" : "notices boxed"}>
        {errors.map((notice) => (
          <Item notice={notice} tone="danger" />
        ))}
        {warnings.map((notice) => (
          <Item notice={notice} tone="warning" />
        ))}
      </ul>
    </div>
  );
}
