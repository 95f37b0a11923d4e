import { toast } from "./toasts";

/** `what` is for the message, such as "the link". Browsers give a clipboard only to loopback and HTTPS. */
export async function copyText(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`Copied ${what}`);
  } catch {
    prompt(`Copy ${what} from here:`, text);
  }
}

export function saveFile(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
