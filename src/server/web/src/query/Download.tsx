import { api, asApiError, type DownloadRequest, type Page, useAction } from "../api";
import { Button, Icon, saveFile, toast } from "../ui";
import { Menu } from "./Menu";

interface Format {
  format: DownloadRequest["format"];
  label: string;
  extension: string;
}

const JSON_RESULTS: Format = { format: "json", label: "JSON", extension: "json" };
const XML_RESULTS: Format = { format: "xml", label: "XML", extension: "xml" };

const FORMATS: Record<Page["form"], Format[]> = {
  rows: [
    { format: "csv", label: "CSV", extension: "csv" },
    { format: "excel", label: "CSV for a spreadsheet", extension: "csv" },
    { format: "tsv", label: "TSV", extension: "tsv" },
    JSON_RESULTS,
    { format: "jsonl", label: "JSON Lines", extension: "jsonl" },
    XML_RESULTS,
  ],
  boolean: [JSON_RESULTS, XML_RESULTS],
  graph: [
    { format: "turtle", label: "Turtle", extension: "ttl" },
    { format: "ntriples", label: "N-Triples", extension: "nt" },
  ],
};

interface DownloadProps {
  request: Omit<DownloadRequest, "format">;
  form: Page["form"];
  name: string;
}

/** The file is saved only once all of it has come. */
export function Download({ request, form, name }: DownloadProps) {
  const download = useAction(async (signal, { format, extension }: Format) => {
    try {
      saveFile(await api.download({ ...request, format }, signal), `${name.replaceAll("/", "-")}.${extension}`);
    } catch (error) {
      const { message, hint } = asApiError(error).errors[0]!;
      if (!signal.aborted) toast(`Nothing was downloaded: ${message}. ${hint ?? ""}`, { isError: true });
    }
  });
  if (download.isBusy) {
    return (
      <Button look="quiet" onClick={download.cancel}>
        <span class="spinner" /> Cancel the download
      </Button>
    );
  }
  const items = FORMATS[form].map((format) => ({ label: format.label, run: () => void download.run(format) }));
  return (
    <Menu class="button quiet" items={[items]}>
      <Icon name="download" /> Download
    </Menu>
  );
}
