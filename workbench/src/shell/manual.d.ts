/** The manual and the licences, which scripts/manual.ts makes into HTML as the page is built. */
declare module "virtual:manual" {
  const pages: { name: string; title: string; html: string }[];
  export default pages;
}
