import { t } from "@lingui/core/macro";
import { useState } from "preact/hooks";
import { asSentence } from "../shell/errors";
import { Button, Notice } from "../ui";
import type { Work } from "./useWork";

interface Props {
  href: string;
  /** Asks what the file would lack. */
  omissions: () => Promise<string[]>;
  work: Work;
  children: string;
}

/** A download cannot report anything, so the server is asked first what is damaged. */
export function ExportButton({ href, omissions, work, children }: Props) {
  const [lacking, setLacking] = useState<string[]>([]);
  const [busy, setBusy] = useState(false);
  const download = async () => {
    setBusy(true);
    await work.run(async () => {
      setLacking(await omissions());
      Object.assign(document.createElement("a"), { href, download: "" }).click();
    });
    setBusy(false);
  };
  return (
    <>
      <div>
        <Button kind="primary" icon="download" aria-busy={busy} onClick={() => busy || download()}>
          {children}
        </Button>
      </div>
      {lacking.length > 0 && (
        <Notice tone="warn">
          <div class="stack tight import-trouble" role="alert">
            <strong>{t`The file lacks what is damaged here`}</strong>
            <ul>
              {lacking.map((text) => (
                <li key={text}>{asSentence(text)}</li>
              ))}
            </ul>
          </div>
        </Notice>
      )}
    </>
  );
}
