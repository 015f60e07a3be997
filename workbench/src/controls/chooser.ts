/** A browser may collect an element that nothing holds, while its dialog is still open. */
let chooser: HTMLInputElement;

/** Opens the browser's dialog for files. */
export function chooseFromDisk(
  options: { multiple?: boolean; accept?: string },
  take: (chosen: File[]) => void,
): void {
  chooser = Object.assign(document.createElement("input"), { type: "file", ...options });
  chooser.onchange = () => take([...(chooser.files ?? [])]);
  chooser.click();
}
