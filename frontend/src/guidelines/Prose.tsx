import "./prose.css";

/** Only for HTML that the server has rendered from Markdown, which holds nothing that can run. */
export function Prose({ html }: { html: string }) {
  return <div className="prose" dangerouslySetInnerHTML={{ __html: html }} />;
}
