import { Page } from "../components/Page";

export default function AgreementPage() {
  return <Page title="Agreement">{null}</Page>;
}
