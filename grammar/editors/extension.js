// Starts `grundy --lsp` for VS Code. Highlighting needs none of this.
const vscode = require("vscode");

let client;

exports.activate = async () => {
  let LanguageClient;
  try {
    ({ LanguageClient } = require("vscode-languageclient/node"));
  } catch {
    vscode.window.showInformationMessage(`For errors and help in .game files, run "npm install" in ${__dirname}.`);
    return;
  }
  const server = { command: vscode.workspace.getConfiguration("grundy").get("path"), args: ["--lsp"] };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: "grundy" }));
  const synchronize = { fileEvents: vscode.workspace.createFileSystemWatcher("**/*.game") };
  client = new LanguageClient("grundy", "grundy", server, { documentSelector, synchronize });
  await client.start();
};

exports.deactivate = () => client?.stop();
