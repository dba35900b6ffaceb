// Starts `callboard lsp` for story, script and Yarn files.

import { workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node.js";

/** @type {LanguageClient | undefined} */
let client;

/** @returns {Promise<void>} */
export function activate() {
  const command = workspace.getConfiguration("callboard").get("path", "callboard");
  const documentSelector = ["ron", "rhai", "yarnspinner"].map((language) => ({ scheme: "file", language }));
  client = new LanguageClient("callboard", "Callboard", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
}

/** @returns {Promise<void> | undefined} */
export function deactivate() {
  return client?.stop();
}
