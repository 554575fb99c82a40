import { Page } from "../components/Page";

export default function DiscussionPage() {
  return <Page title="Discussion">{null}</Page>;
}
