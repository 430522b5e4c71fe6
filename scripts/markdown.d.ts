// Prompts are Markdown files that the bundler and vitest inline as text.
declare module "*.md" {
  const text: string;
  export default text;
}
