import { Dialog, Keys } from "../ui";
import { activeShortcuts } from "./shortcuts";
import { useStatus } from "../api";

export function Help({ onClose }: { onClose: () => void }) {
  const all = activeShortcuts().filter((group) => group.shortcuts.length > 0);
  const groups = [...new Set(all.map(({ title }) => title))].map((title) => ({
    title,
    shortcuts: all.flatMap((group) => (group.title === title ? group.shortcuts : [])),
  }));
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose} isWide>
      <div class="help">
        {groups.map(({ title, shortcuts }) => (
          <section>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(({ keys, does }) => (
                <div>
                  <dt>{does}</dt>
                  <dd>
                    <Keys keys={keys} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
      <p class="muted small">
        Lavish {useStatus().version} · <a href="/api/openapi.json">OpenAPI document</a> ·{" "}
        <a href="/licences.txt">Licences</a>
      </p>
    </Dialog>
  );
}
