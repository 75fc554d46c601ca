# The everyday work of the demo. All of it is invented.
# A project's `tasks` are listed by the file that each one changes, and each is asked for once, as are its `pastes`.
# {file} and {test} are filled in.
projects:
  - folder: /home/demo/code/storefront
    weight: 5
    test: pnpm test
    passed: "Test Files  31 passed (31)\n     Tests  214 passed (214)"
    code: "if (isPending) return <Skeleton rows={3} />;"
    tasks:
      src/cart/Coupon.tsx:
        - coupon codes should ignore case and stray spaces. support gets a mail about this every week
        - show how much a coupon saves, next to the field
        - expired vouchers need their own message, with the date they ran out
        - marketing wants ?code=SUMMER links to prefill the discount
        - two promos can't be combined, so ask which one to keep
      src/cart/Drawer.tsx:
        - the drawer should close on Escape and hand focus back to the basket icon
        - put a bar in the drawer that fills up towards free shipping at 60 euros
        - undo for removed items, five seconds is enough
        - debounce the quantity stepper, we fire a request per click
        - keep the basket in sync across browser tabs
      src/checkout/Address.tsx:
        - Irish adresses have no mandatory postcode, relax the validation
        - a "same as delivery" tickbox for billing, ticked by default
        - we're starting with parcel lockers next month. customers pick one from a dropdown instead of typing a street
        - set the autocomplete attributes so Safari can fill in the form
        - warn when the house number is missing but let people carry on
      src/checkout/Summary.tsx:
        - break shipping out as its own row in the order summary
        - estimated delivery date under the total, skipping weekends
        - legal says the pay button has to read "Order and pay"
        - collapse baskets of more than six items on phones
        - thumbnails beside each line would help, 48px
      src/product/SizePicker.tsx:
        - grey out sizes that are sold out rather than hiding them
        - remember the last size someone chose for shoes
        - an EU / UK / US toggle above the picker
        - '"only 2 left" hint when stock drops under three'
        - link the measuring guide, it opens as a dialog
      src/product/Gallery.tsx:
        - pinch to zoom in the gallery on touch screens
        - the hero photo is our LCP element. preload it, the others can wait until they scroll into view
        - some products have a short video now, play it muted as the last slide
        - take alt texts from the CMS caption
        - switching colour should swap the photos too
      src/product/Reviews.tsx:
        - sort reviews by most helpful, newest as the tie breaker
        - a badge for verified buyers
        - histogram of the star ratings, clicking a bar narrows the list
        - truncate long reviews after four lines
        - the shop's answers go indented under the complaint they belong to
      src/search/Box.tsx:
        - slash should focus the search box
        - recent searches in the dropdown, at most five
        - bold the matching letters in suggestions
        - cancel stale requests while someone is still typing, results flicker on slow wifi
        - a pasted article number jumps straight to that product
      src/search/Filters.tsx:
        - keep the active filters in the URL so they can be shared
        - price slider with two handles
        - counts in brackets after each brand
        - one "clear all" chip once anything is selected
        - material is a new facet in the index, surface it
      src/account/WishList.tsx:
        - drag and drop to reorder the wish list
        - guests get a local list that merges on sign-in
        - flag saved things whose price has dropped
        - read-only public link for birthdays
        - an illustration for when nothing is saved yet, the svg is in assets/
      src/account/Returns.tsx:
        - let customers print the return label as a PDF
        - ask for a reason per item, the warehouse wants the statistics
        - count down the days left of the 30 day window
        - exchanges, not only money back. start with another size of the same thing
        - upload up to three pictures of damaged goods
      src/gifts/Card.tsx:
        - custom gift card amounts between 10 and 250
        - live preview of the greeting as it's typed
        - schedule the mail for a chosen morning
        - a small balance checker at the bottom
        - the winter designs arrived, wire up all four
      src/stores/Finder.tsx:
        - cluster the map pins when zoomed out
        - '"open now" has to respect public holidays'
        - only ask for geolocation after a click
        - directions button, Apple Maps on iOS and Google elsewhere
        - which branches have step-free access? it's in the feed, give it an icon
      src/home/Banner.tsx:
        - once dismissed the newsletter banner stays away for a month
        - double opt-in wording from legal is in the ticket, drop it in
        - reserve its height so the page doesn't shift
        - honour prefers-reduced-motion for the slide-in
        - split test two headlines, half and half
      src/layout/Header.tsx:
        - the header should shrink once you scroll down
        - breadcrumbs on category pages
        - skip-to-content for screen readers
        - a currency switcher, EUR and CHF to begin with
        - the mega menu opens on a 150 ms hover delay
        - let's try a dark theme, following the system setting
      src/account/Profile.tsx:
        - passkeys as a way to sign in
        - strength meter under the new password
        - changing your email needs confirming from the old one
        - birthday is optional, explain why we ask
        - list the devices that are logged in, with a button to kick each out
        - loyalty points and when they lapse
    pastes:
      - "TypeError: Cannot read properties of undefined (reading 'sku')\n    at LineItem (Drawer.tsx:88:21)\n    at renderWithHooks (react-dom.js:11548:26)\n    at beginWork (react-dom.js:15962:14)"
      - "console is full of this\n\nWarning: Each child in a list should have a unique \"key\" prop.\n    at li\n    at ul\n    at Suspense"
      - "14:02:11 [vite] Internal server error: Failed to resolve import \"@/icons/Truck\"\n  Plugin: vite:import-analysis\n  3 |  import Truck from \"@/icons/Truck\";"
  - folder: /home/demo/code/billing-api
    weight: 4
    test: uv run pytest -q
    passed: 388 passed in 11.42s
    code: query = query.where(Row.tenant_id == tenant.id)
    tasks:
      billing/api/invoices.py:
        - cursor pagination for invoices, offset falls over past 50k rows
        - numbers have to be gapless per year, the auditor asked. a counter row with a lock is probably simplest
        - accept a purchase order reference, 35 chars max
        - drafts can be voided, finalised ones answer 409
        - ETag support on the detail route
      billing/api/refunds.py:
        - partial refunds, never more than what was captured
        - anything over 1000 needs a second approver
        - make it idempotent on the Idempotency-Key header
        - chargebacks should block a refund for the same payment
        - record who triggered it and from which IP
      billing/api/customers.py:
        - customer lookup should ignore accents, Müller and Muller are the same person to support
        - validate VAT ids against VIES, cached for a day
        - merge two duplicate accounts, keeping the older id
        - GDPR erasure that leaves the bookkeeping intact
        - several billing contacts per company
      billing/reports/usage.py:
        - the usage report does 101 queries for 100 rows, batch them
        - weekly buckets as well as monthly
        - late meter events belong to the period they happened in
        - highlight tenants above 80% of their quota
        - stream it, the biggest tenant gets us OOM killed
      billing/reports/tax.py:
        - reverse charge gets its own column in the tax report
        - Swiss francs round to five centimes
        - quarterly OSS totals per member state
        - use the ECB rate of the invoice date, not today's
        - charities are exempt, list them separately
      billing/webhooks/payments.py:
        - verify the webhook signature before parsing anything
        - events arrive out of order sometimes. trust their sequence number over arrival time
        - dead letter table for payloads we can't handle
        - answer 200 straight away and do the work in the queue
        - we need two signing secrets valid at once for rotation
      billing/jobs/dunning.py:
        - dunning goes out on day 3, 10 and 21
        - pause reminders while a dispute is open
        - skip debts under two euros, postage costs more
        - enterprise accounts get a task for their manager instead of a mail
        - a dry run mode that only prints who'd be chased
      billing/jobs/renewals.py:
        - renewals on the 31st should land on the last day of shorter months
        - prorate upgrades by the day
        - heads-up a fortnight before an annual contract rolls over
        - trials without a card just lapse quietly
        - latency histogram for the whole run, prometheus
      billing/exports/payouts.py:
        - the bank wants pain.001 XML from March
        - semicolons and a BOM, finance opens these in Excel
        - hold back 5% from sellers in their first 90 days
        - ship the finished batch over SFTP
        - checksum line at the end so truncation shows
      billing/api/credit_notes.py:
        - credit notes must point at the document they correct
        - leftover credit rolls into the next bill
        - goodwill as a reason code
        - bulk issue from a CSV, for outage compensation
        - they're immutable once sent, enforce it
      billing/api/plans.py:
        - archive old plans but grandfather whoever is on them
        - graduated pricing tiers, first 1000 units free
        - localised names, falling back to English
        - seat minimum of five on Business
        - hide the beta tariff behind a feature flag
      billing/mail/receipts.py:
        - attach the PDF to receipts
        - plain text alternative for the HTML mail
        - hard bounces should mark the address as dead
        - resellers want their own logo and sender name
        - mention the last four digits of the card
    pastes:
      - "Traceback (most recent call last):\n  File \"billing/db.py\", line 61, in commit\n    session.flush()\nsqlalchemy.exc.IntegrityError: duplicate key value violates unique constraint \"uq_number\""
      - "from staging:\n\n09:14:07 WARN pool exhausted size=20 waiting=57\n09:14:08 WARN pool exhausted size=20 waiting=63\n09:14:12 ERROR upstream timed out after 30000ms"
      - "billing/money.py:19: error: Incompatible return value type (got \"float\", expected \"int\")  [return-value]\nFound 1 error in 1 file (checked 142 source files)"
  - folder: /home/demo/code/tidewatch
    weight: 2
    test: cargo test
    passed: "test result: ok. 96 passed; 0 failed"
    code: let height = units.convert(height);
    tasks:
      src/cmd/forecast.rs:
        - forecast needs a --json flag
        - die Vorhersage soll auch Sonnenaufgang und Mondphase zeigen
        - mark spring and neap tides
        - feet as well as metres
      src/cmd/stations.rs:
        - fuzzy match station names, nobody can spell Wangerooge
        - Pegel ohne aktuelle Messwerte bitte ausgrauen
        - favourites, stored in the config dir
        - group the listing by coast
      src/cmd/export.rs:
        - export to iCal, one event per low water
        - GPX waypoints for the plotter
        - eine druckbare Monatstabelle wäre schön, A4 quer
        - refuse to overwrite unless forced
      src/cmd/alert.rs:
        - desktop notification an hour before the causeway floods
        - Sturmflutwarnungen sollen rot erscheinen
        - quiet hours, nothing between 22 and 6
        - thresholds per mooring, my boat draws 1.4 m
      src/cmd/chart.rs:
        - draw the curve in braille characters
        - a vertical marker for right now
        - die Achse soll sich an die Terminalbreite anpassen
        - shade the night
      src/cmd/sync.rs:
        - progress bar while syncing
        - resume half finished downloads
        - ohne Netz einfach den Cache nehmen und sagen, wie alt er ist
        - back off when the server says 429
      src/cmd/history.rs:
        - compare predicted with observed levels
        - ten highest floods on record
        - Lücken in den Daten nicht interpolieren, sondern kennzeichnen
        - understand "last tuesday" as a date
      src/cmd/nearest.rs:
        - distance in nautical miles, with a bearing
        - read the position from gpsd
        - Koordinaten auch in Grad und Minuten annehmen
        - leave out gauges up rivers
    pastes:
      - "thread 'main' panicked at src/harmonics.rs:204:17:\nattempt to subtract with overflow\nnote: run with `RUST_BACKTRACE=1` environment variable to display a backtrace"

# What the agent says as it starts on a task, stops halfway and ends.
openings:
  - I'll read {file} first.
  - Let me see how this works today.
  - Starting with {file}.
  - I'll look at {file} and its tests.
pauses: ["I have a plan for {file}. Shall I go ahead?", That is the first half.]
endings:
  - That is in, and only {file} changed.
  - Done. The change is in {file}.
  - It works as you described now.
# What the person types that is no instruction.
steering: [continue, "yes", go on, ok, continue, go ahead, yep, contine]
commit_requests: [commit, commit that, "looks good, commit it", commit, "great, please commit", comit]
thanks: ["perfect, thanks", "thanks, that looks good", "great, that's it for today", "lovely", "danke, passt"]
