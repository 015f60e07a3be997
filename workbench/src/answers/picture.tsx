import { useEffect, useMemo } from "preact/hooks";

/** As an image, an SVG can run no script and reach nothing outside itself. */
export function Picture(props: { title: string; svg: string; class: string }) {
  const address = useMemo(() => svgAddress(props.svg), [props.svg]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <div class="scroll" tabIndex={0} role="group" aria-label={props.title}>
      <img class={props.class} src={address} alt={props.title} />
    </div>
  );
}

export function svgAddress(svg: BlobPart): string {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}
