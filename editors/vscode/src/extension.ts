// Starts `houserule lsp`, which does all the work.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { commands, type ExtensionContext, window, workspace } from "vscode";
import { LanguageClient, type LanguageClientOptions } from "vscode-languageclient/node";
import { registerTraces, showTrace } from "./traces";

const options: LanguageClientOptions = {
  documentSelector: [
    { scheme: "file", language: "houserule" },
    { scheme: "untitled", language: "houserule" },
    { scheme: "file", pattern: "**/*.{yaml,yml,rhai,sheet.md}" },
  ],
  middleware: {
    executeCommand: (command, args, next) =>
      command === "houserule.showTrace" ? showTrace(String(args[0])) : next(command, args),
  },
};

let running: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

export function activate(context: ExtensionContext): void {
  context.subscriptions.push(
    registerTraces(),
    commands.registerCommand("houserule.restart", restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("houserule") && restart()),
  );
  restart();
}

export async function deactivate(): Promise<void> {
  const client = await running;
  // A server that has already ended can't be stopped, and needn't be.
  await client?.stop().catch(() => {});
}

function restart(): void {
  running = deactivate().then(start);
}

async function start(): Promise<LanguageClient | undefined> {
  const settings = workspace.getConfiguration("houserule");
  const command = settings.get<string>("path") || "houserule";
  const args = ["lsp", ...settings.get<string[]>("packs", []).map((pack) => `--pack=${pack}`)];
  try {
    await promisify(execFile)(command, ["lsp", "--help"]);
  } catch (error) {
    void explainFailure(command, error as NodeJS.ErrnoException);
    return undefined;
  }
  const client = new LanguageClient("houserule", { command, args }, options);
  // The client tells the user of a failure itself.
  await client.start().catch(() => {});
  return client;
}

async function explainFailure(command: string, error: NodeJS.ErrnoException): Promise<void> {
  const message =
    error.code === "ENOENT"
      ? `The program "${command}" was not found. Install houserule, or set where it is.`
      : `"${command} lsp" did not run. Update houserule, or set where the right one is.`;
  if (await window.showErrorMessage(message, "Set the Path")) {
    await commands.executeCommand("workbench.action.openSettings", "houserule.path");
  }
}
