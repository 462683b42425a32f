// Shows an example's trace beside its rule, in one read-only tab.

import { type Disposable, EventEmitter, Uri, ViewColumn, window, workspace } from "vscode";

const uri = Uri.parse("houserule-trace:Trace");
const changes = new EventEmitter<Uri>();
let shown = "";

export function registerTraces(): Disposable {
  return workspace.registerTextDocumentContentProvider(uri.scheme, {
    onDidChange: changes.event,
    provideTextDocumentContent: () => shown,
  });
}

export async function showTrace(trace: string): Promise<void> {
  shown = trace;
  changes.fire(uri);
  await window.showTextDocument(uri, { viewColumn: ViewColumn.Beside, preserveFocus: true });
}
