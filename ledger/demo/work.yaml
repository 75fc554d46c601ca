# The everyday work of the demo. All of it is invented.
# A task is one of a project's `jobs` done to one of its `parts`. {part}, {file} and {test} are filled in.
projects:
  - folder: /home/demo/code/storefront
    weight: 5
    test: pnpm test
    passed: "Test Files  31 passed (31)\n     Tests  214 passed (214)"
    parts:
      the coupon field: src/cart/Coupon.tsx
      the cart drawer: src/cart/Drawer.tsx
      the address form: src/checkout/Address.tsx
      the order summary: src/checkout/Summary.tsx
      the size picker: src/product/SizePicker.tsx
      the photo gallery: src/product/Gallery.tsx
      the review list: src/product/Reviews.tsx
      the search box: src/search/Box.tsx
      the filter panel: src/search/Filters.tsx
      the wish list: src/account/WishList.tsx
      the returns page: src/account/Returns.tsx
      the gift card page: src/gifts/Card.tsx
      the store finder: src/stores/Finder.tsx
      the newsletter banner: src/home/Banner.tsx
    jobs:
      - {ask: "add a loading state to {part}", code: "if (isPending) return <Skeleton rows={3} />;", done: "A skeleton now stands in for {part} until its data arrives."}
      - {ask: "make {part} work with the keyboard", code: "onKeyDown={moveFocus}", done: "Tab, the arrow keys and Escape now work in {part}."}
      - {ask: "add a Storybook story for {part}", code: "export const Default: Story = {};", done: "There are now three stories for {part}: default, loading and failed."}
      - {ask: "we need an empty state for {part}", code: "if (!items.length) return <Empty />;", done: "With nothing to show, {part} now says so and links to the catalogue."}
      - {ask: "send an analytics event when someone opens {part}", code: "track(\"opened\", { place });", done: "Opening {part} sends one event for each visit."}
      - {ask: "let's give {part} a dark theme", code: "color: var(--text-primary);", done: "The colours of {part} now come from the theme, so it follows dark mode."}
      - {ask: "can you lazy-load {part}?", code: "const Body = lazy(() => import(\"./Body\"));", done: "The code for {part} is now its own chunk, 18 kB off the first load."}
      - {ask: "next up: a phone layout for {part}", code: "className=\"grid gap-3 sm:grid-cols-2\"", done: "Below 640 px, {part} now stacks in one column."}
      - {ask: "move {part} over to the new design tokens", code: "padding: var(--space-3);", done: "Spacing and type in {part} now use the tokens."}
  - folder: /home/demo/code/billing-api
    weight: 4
    test: uv run pytest -q
    passed: 388 passed in 11.42s
    parts:
      the invoice endpoint: billing/api/invoices.py
      the refund endpoint: billing/api/refunds.py
      the customer search: billing/api/customers.py
      the usage report: billing/reports/usage.py
      the tax report: billing/reports/tax.py
      the payment webhook: billing/webhooks/payments.py
      the dunning job: billing/jobs/dunning.py
      the renewal job: billing/jobs/renewals.py
      the payout export: billing/exports/payouts.py
      the credit note endpoint: billing/api/credit_notes.py
      the plan catalogue: billing/api/plans.py
      the receipt mailer: billing/mail/receipts.py
    jobs:
      - {ask: "add structured logging to {part}", code: "log.info(\"finished\", account=account.id)", done: "Each run of {part} now logs the account, the outcome and the time it took."}
      - {ask: "make {part} idempotent", code: "if seen := store.by_key(key):\n    return seen", done: "A second call to {part} with the same key now returns the first result."}
      - {ask: "add support for Swiss francs in {part}", code: "ROUNDING[\"CHF\"] = 5", done: "Francs now work in {part}, rounded to five centimes."}
      - {ask: "put a latency metric on {part}", code: "with LATENCY.labels(name).time():", done: "There is now a latency histogram for {part}."}
      - {ask: "let's scope {part} by tenant", code: "query = query.where(Row.tenant_id == tenant.id)", done: "Every query in {part} now filters on the caller's tenant."}
      - {ask: "could you batch the queries in {part}?", code: "rows = session.scalars(query.options(selectinload(Row.lines)))", done: "For a hundred rows, {part} now makes 3 queries where it made 101."}
      - {ask: "write an audit record from {part}", code: "audit.record(actor, action, target)", done: "An audit record is now written by {part}, in the same transaction."}
      - {ask: "put {part} behind a feature flag", code: "if not flags.enabled(FLAG, tenant):", done: "A flag for each tenant now controls {part}; it is off by default."}
  - folder: /home/demo/code/tidewatch
    weight: 2
    test: cargo test
    passed: "test result: ok. 96 passed; 0 failed"
    parts:
      the forecast command: src/cmd/forecast.rs
      the stations command: src/cmd/stations.rs
      the export command: src/cmd/export.rs
      the alert command: src/cmd/alert.rs
      the chart command: src/cmd/chart.rs
      the sync command: src/cmd/sync.rs
      the history command: src/cmd/history.rs
      the nearest command: src/cmd/nearest.rs
    jobs:
      - {ask: "add a --json flag to {part}", code: "serde_json::to_writer(out, &rows)?;", done: "With --json, {part} prints one document and nothing else."}
      - {ask: "let {part} take feet as well as metres", code: "let height = units.convert(height);", done: "There is a --units option on {part}; metres stay the default."}
      - {ask: "make {part} work offline from the cache", code: "let data = fetch().or_else(|_| cache.load())?;", done: "Without a network, {part} reads the cache and says how old it is."}
      - {ask: "show a progress bar in {part}", code: "let bar = ProgressBar::new(total);", done: "On a terminal, {part} now shows its progress."}
      - {ask: "write help examples for {part}", code: "#[command(after_help = EXAMPLES)]", done: "The help for {part} now ends with three examples."}
      - {ask: "add a time zone option to {part}", code: "let local = time.with_timezone(&zone);", done: "Times from {part} are now in the station's zone unless --zone says otherwise."}

openings:
  - I'll read {file} first.
  - Let me see how {part} works today.
  - Starting with {file}.
  - I'll look at {part} and its tests.
commit_requests: [commit that, "looks good, commit it", "great, please commit", "nice. commit this"]
thanks: ["perfect, thanks", "thanks, that looks good", "great, that's it for today", "lovely"]
