# The words that cues are made of. Each name stands for all its spellings, in any language.
# Spellings are separated by commas. A final * matches any ending. Case, accents and apostrophes do not matter.
version: 1

# How something is said. Two prompts that share only these are not alike.
moods:
  never: >-
    hold off, 使わない, 入れない, 含めない, 書かない, 別加, 別改, 別動, 別寫, 別提交, nothing is to, 不想, 不希望, したくない, 禁じ, dont, do not, never, stop, avoid, no more, no need, not need*, shouldnt, should not, mustnt, must not, not to, lets not,
    can we not, dont want, skip, quit, not supposed, not allowed,
    不要, 别, 別再, 別用, 不用, 不需要, 不准, 不许, 不許, 禁止, 不应该, 不應該, 不该, 不該, 无需, 無需, 不必, 请勿, 請勿, 不能,
    ないで, しない, せず, 不要, やめて, いらない, 要らない, 必要ない, ダメ, だめ, するな, べきではない, なくていい,
    하지 마, 하지마, 지 마, 지마, 지 말, 말고, 말아, 금지, 필요 없, 필요없,
    nunca, jamas, deja de, no uses, no hagas, no pongas, no anadas, no agregues, evita*, nao, pare de, jamais, ne pas, arrete*,
    nie, niemals, nicht, kein*, non, не, никогда, хватит, нельзя
  always: >-
    from here on, always, from now on, going forward, in future, in the future, every time, each time, whenever, next time, remember,
    as a rule, by default, any future, keep in mind,
    以后, 以後, 今后, 今後, 每次, 总是, 總是, 始终, 始終, 一律, 永远, 永遠, 记住, 記住, 记得, 記得, 务必, 務必,
    常に, 必ず, 毎回, これから, 次から, 次回から, 覚えて, 항상, 앞으로, 매번, 반드시, 기억,
    siempre, a partir de ahora, de ahora en adelante, recuerda, sempre, a partir de agora, lembre*, toujours, desormais,
    dorenavant, immer, ab jetzt, ab sofort, kunftig, всегда, впредь, запомни, каждый раз
  must: >-
    shouldnt the, shouldnt we, 必要では, ないとだめ, なければ, やること, すること, 也要, 都要, 要先, dont forget, do not forget, 别忘, 忘れずに, should, must, need to, needs to, have to, make sure, ensure, supposed to, be sure,
    应该, 應該, 必须, 必須, 需要, 确保, 確保, 一定要, べき, ように, ほうがいい, 方がいい, 해야, 어야, 아야,
    debe*, tienes que, hay que, deve*, precisa*, il faut, doit, dois, muss*, soll*, нужно, надо, должен
  forgot: >-
    dont see a, dont see any, where are the, you left, you skipped, まだです, ままです, 没写, 沒寫, 没加, 没跑, 沒跑, did u, didnt we, why no, why not, why isnt, why arent, do we need to, 是否已, 了没, 了沒, してくれた, されてない, してある, where is the, wheres the, did you, have you, did we, have we, didnt, did not, havent, hasnt, forgot*, forget*, missed, missing, what about, do we have,
    still need, not yet, arent, 忘了, 忘记, 忘記, 漏了, 有没有, 有沒有, 了吗, 了嗎, 还没, 還沒, 没有, 沒有, 怎么没, 怎麼沒,
    忘れ, てない, ていない, 漏れ, ましたか, した？, 했어?, 했나, 안 했, 안했, 빠졌, 빠뜨, 누락, 잊,
    olvid*, falta*, esquec*, oubli*, as tu, vergess*, hast du, забыл*
  again: >-
    again, keep, keeps, told you, i said, already said, as i said, how many times, 又, 说过, 說過, 说了, 說了, また, 何度も, 言った, 또, 말했,
    otra vez, de nuevo, de novo, novamente, encore, schon wieder, опять, снова
  why: >-
    why, how come, who told, any reason, 为什么, 為什麼, 为啥, 干嘛, 幹嘛, 谁让, 誰讓, なぜ, なんで, どうして, 왜, por que, porque, pourquoi, warum, wieso, зачем, почему
  unasked: >-
    i approve, 我确认, 我確認, 我来, 我來, 確認してから, 承認してから, i will merge, ill merge, i will commit, ill commit, i will push, ill push, when i ask, when i say, when i tell, when asked, unless asked, until asked, without permission, didnt ask, did not ask, never asked, not asked, unless i, until i, without my, i didnt tell, i never told, who told you, unasked,
    i will do, ill do, myself, my permission, my approval, on your own, 擅自, 没让你, 沒讓你, 没叫你, 沒叫你, 我自己, 未经, 未經, 勝手に, 頼んでない, 指示するまで, 許可なく,
    마음대로, 멋대로, 허락 없이, 시키지, sin preguntar, sin permiso, no te pedi, sem pedir, nao pedi, sans demander, ungefragt, ohne zu fragen, не просил, без спроса
  unprompted: without asking, without being asked, without waiting, without checking
  temporary: >-
    for now, this time, just this once, this once, for this demo, this demo only, for this session, this session only, for today, today only,
    for this one, for this task, this task only, for this run, for this test, for the moment, for the time being, temporarily, not yet, right now, only for this, just for this,
    暂时, 暫時, 这次, 這次, 本次, 先不, 先别, 先別, 今回は, 今回だけ, 今だけ, 一旦, いったん, とりあえず, ひとまず, 이번만, 이번에는, 이번엔, 일단, 우선,
    por ahora, esta vez, por enquanto, desta vez, pour linstant, cette fois, vorerst, diesmal, erstmal, пока что, на этот раз
  instead: >-
    instead, rather than, not, 而不是, 不是, 改用, ではなく, じゃなく, 代わりに, 대신, 말고, en vez de, en lugar de, em vez de, ao inves, au lieu, plutot, statt, anstatt, вместо
  before: >-
    before, first, prior to, 先, 之前, 前に, まず, 먼저, 전에, antes, primero, primeiro, avant, dabord, vorher, zuerst, bevor, сначала, перед
  also: also, too, as well, accordingly, 也, 同步, 一并, 一併, 顺便, 順便, も, 도, tambien, tambem, aussi, auch, тоже, также
  too: >-
    too, so much, so many, overly, way too, excessive*, 太, 过于, 過於, すぎ, 過ぎ, 너무, demasiad*, demais, trop, zu viel*, слишком
  use: >-
    use, using, used, uses, leverage, through, via, 使用, 用, 使っ, 使う, 使い, 使わ, 사용, 써, usa, usar, uses, utiliz*, utilis*, benutz*, verwend*, nutz*, использ*
  add: >-
    no tests, have tests, 对应的, 對應的, 必要では, improve, increase, have a, have an, including, add, adding, added, write, writing, create, include, need, needs, cover, more, any, 添加, 增加, 加上, 补, 補, 新增, 写, 寫, 加, 追加, 書い, 書く, 足し, 추가, 작성,
    anad*, agreg*, escrib*, adicion*, escrev*, ajout*, ecri*, hinzu*, schreib*, добав*, напиш*
  update: >-
    no longer match*, still describe*, still says, 直さ, 直して, 对不上, 一起改, port, ported, documented, update*, updating, sync, up to date, outdated, out of date, stale, reflect*, refresh, accurate, 更新, 同步, 过时, 過時, 反映, 追記, 古い, 업데이트, 갱신, 반영, 최신화,
    actualiz*, atualiz*, mets a jour, mettre a jour, aktualisier*, обнов*
  remove: >-
    remove*, removing, delete*, drop, strip, get rid, take out, out of, revert*, undo, clean up, cleanup, exclude, 删, 刪, 去掉, 移除, 拿掉, 撤销, 削除, 消して, 外して, 戻して, 삭제, 제거, 지워, 빼,
    quita*, elimin*, borra*, remov*, supprim*, enlev*, entfern*, losch*, убер*, удал*
  run: >-
    perform, run, running, ran, rerun, execute, 运行, 運行, 执行, 執行, 跑, 実行, 走らせ, 回し, 回さ, 실행, 돌려, ejecut*, corre*, rode, rodar, rodou, execut*, lance*, ausfuhr*, запус*, прогон*
  fail: >-
    fail*, broke*, break*, error*, red, fix, not pass*, warning*, 失败, 失敗, 报错, 報錯, 错误, 錯誤, 不通过, 挂了, 落ち, エラー, 通らない, 통과 못, 실패, 에러, 오류, 깨,
    falla*, fallo, falh*, quebr*, echou*, erreur*, fehl*, kaputt, пада*, упал*, ошибк*
  wrong: >-
    wrong, incorrect, not right, 不对, 不對, 错了, 錯了, 違う, 間違, 틀렸, 잘못, equivocad*, incorrect*, errad*, mauvais*, falsch*, неправильн*, не туда
  check: >-
    check*, look, read, see, search, consult, refer*, research, 查, 看, 读, 讀, 参考, 參考, 搜, 調べ, 読ん, 見て, 確認, 参照, チェック, 확인, 읽, 찾아, 참고,
    revisa*, lee, consulta*, leia, verifi*, lis, regarde*, lies, pruf*, прочит*, посмотр*, провер*
  follow: follow*, obey, respect, ignor*, 遵守, 遵循, 按照, 従っ, 守っ, 따라, sigue, siga, следу*
  only: only, ask, wait, permission, 只有, だけ
  lacking: with no, without any
  without: without
  keep: keep, leave, stay, 保留, 保持, 残して, 유지, manten*, mantenh*, garde*, behalt*, остав*

# What is spoken of.
topics:
  test: >-
    unit test*, test, tests, testing, tested, unittest*, pytest, jest, vitest, rspec, phpunit, nextest, proptest*, units, 测试, 測試, 单测, テスト, 테스트, prueba*, teste, testes, тест*
  coverage: coverage, codecov, uncovered, untested, 覆盖率, 覆蓋率, カバレッジ, 커버리지, cobertura, couverture, abdeckung, покрыти*
  regression: regress*, 回归, 回歸, 回帰, リグレッション, 회귀, регресс*
  tdd: tdd, test first, tests first, test driven, failing test first, red green, 测试驱动, 測試驅動, 先写测试, 先寫測試, テスト駆動, テストファースト, 테스트 먼저
  useless: >-
    useless, trivial, pointless, meaningless, tautolog*, how useful, really testing, actually test anything, just testing, not testing, low value, 没意义, 沒意義, 无意义, 無意味, 意味がない, 意味ない, 의미 없, 의미없, inutil*, sinnlos*, бесполезн*
  mock: mock*, stub*, fake*, dummy, placeholder*, 模拟, 模擬, 假数据, 假資料, モック, ダミー, 모킹, 더미, мок*, заглушк*
  lint: >-
    lint*, eslint, ruff, clippy, golangci*, rubocop, flake8, pylint, biome, oxlint, swiftlint, ktlint, shellcheck, staticcheck, markdownlint*, 静态检查, リント, 린트, линт*
  format: >-
    fmt, gofmt, gofumpt, rustfmt, prettier, formatter*, formatting, format, black, spotless*, 格式化, フォーマット, 포맷, formatea*, formata*, formatier*, форматир*
  typecheck: >-
    typecheck*, type check*, type error*, typescript error*, ts error*, tsc, mypy, pyright, 类型错误, 類型錯誤, 类型检查, 型エラー, 型チェック, 타입 에러, 타입 체크, 타입 오류
  build: >-
    build, builds, rebuild*, compile*, compiling, compilation, xcodebuild, 编译, 編譯, 构建, 構建, 建置, 打包, ビルド, コンパイル, 빌드, 컴파일, compila*, сборк*, собер*
  ci: gh action*, github action*, pr checks, failing checks, ci checks, the actions, ci, pipeline*, workflow run, 流水线
  commit: committed, commit*, comit*, 提交, コミット, 커밋, коммит*, закоммит*
  committed: committed, commited, uncommitted, pushed, unpushed
  push: push*, 推送, プッシュ, 푸시, 푸쉬, пуш*, запуш*
  force: force push*, force, 强制, 強制, 강제
  amend: amend*
  squash: squash*, スカッシュ, 스쿼시
  merge: merge*, merging, 合并, 合併, マージ, 머지, 병합, fusion*, мерж*, смерж*
  deploy: deploy*, publish*, release, 部署, 发布, 發布, 發佈, デプロイ, リリース, 배포, despleg*, desplieg*, депло*
  pr: pr, prs, pull request*, merge request*, mr, プルリク, 풀리퀘
  draft: draft, drafts, 草稿, ドラフト, 드래프트, borrador, rascunho
  ready: isnt a draft, isnt draft, no draft, proper pr, ready for review, not a draft, not draft, non draft, undraft*, not as a draft, not as draft
  description: description*, descript*, title*, body, 描述, 标题, 標題, タイトル, 説明文, 本文, 제목, 본문, titulo, descri*, titre, beschreibung, описани*
  message: message, messages, msg, 信息, 訊息, 消息, メッセージ, 메시지, 메세지, mensaje*, mensage*, сообщени*
  conventional: conventional, semantic commit*, commitlint, convention*, prefix, 规范, 規範, 規約, 規格, 컨벤션
  separate: >-
    one commit for, one commit per, 一个功能一个, 意味ごと, 不要混, separate*, split, atomic, individual*, one per, own commit, own pr, smaller commit*, logical, granular, 分开, 分開, 拆分, 拆成, 分批, 单独, 單獨, 分けて, 分割, 粒度, 別の, 분리, 나눠, 별도, separad*, separe*, getrennt*, отдельн*
  signature: >-
    co authored*, coauthor*, co author*, signature*, claude attribution, ai attribution, generated with, generated by claude, byline, mention claude, mentions of claude, 署名, 签名, 簽名, 共同作者, 서명, firma, assinatura, signatur, подпис*
  branch: branch*, 分支, ブランチ, 브랜치, rama, ramas, ветк*
  newbranch: >-
    fresh branch, different branch, checkout a branch, cut a branch, branch off, open a branch, start a branch, feature branch*, new branch*, separate branch*, own branch*, create a branch, create branch, make a branch, branch first, branch off, on a branch, in a branch,
    新分支, 新建分支, 开分支, 開分支, 创建分支, 建立分支, ブランチを切, ブランチ切, ブランチを作, 新しいブランチ, 別ブランチ, 새 브랜치, 브랜치를 만들, 브랜치 만들, 브랜치 생성, nueva rama, nova branch, nouvelle branche, neuen branch, новую ветку
  worktree: worktree*, work tree, ワークツリー, 워크트리
  main: main, master, trunk, 主分支, メイン
  directly: directly, direct, straight, 直接, 직접, 바로, directamente, diretamente, directement, direkt, напрямую
  pull: >-
    pull, pulled, fetch*, rebase*, catch up, ff, fast forward, behind, 拉取, 拉最新, 变基, リベース, 取り込, 리베이스, подтян*
  latest: latest, newest, origin, remote, upstream, 最新, 远程, 遠端, リモート, 최신, ultim*, dernier*, neueste*, последн*
  stage: checked into, check into, track in git, 入库, git管理, check this in, check it in, check that in, git add, stage, staged, staging area, gitignore*, ignored, untracked, check in, checked in
  hook: hook*, pre commit, precommit, husky, lefthook, 钩子, フック, 훅, хук*
  bypass: bypass*, no verify, circumvent*, work around, get around, disable*, skipping, suppress*, silence, 绕过, 繞過, 跳过, 跳過, 回避, 無効化, 우회, обход*
  suppression: nolint, noqa, eslint disable*, ts ignore, ts expect error, type ignore, ts nocheck, allow dead_code, biome ignore
  plan: todo file, todo md, report, reports, notes, working file*, artifact*, todo list*, plan, plans, planning, mockup*, design doc*, scratch, working doc*, 计划, 計劃, 計畫, 方案, プラン, 計画, 계획, 플랜, plano, план*
  spec: spec, specs, specification*, prd, adr, adrs, 规格, 仕様, 設計書, 需求文档, 명세, 스펙, especifica*, спецификаци*
  docs: >-
    doc, docs, documentation, documented, document, documents, 文档, 文檔, 說明文件, ドキュメント, 문서, documentac*, doku*, документаци*
  readme: readme*
  changelog: changelog*, change log, release notes, changeset*, 更新日志, 更新日誌, 変更履歴, 변경 이력
  instructions: claude md, agents md, gemini md
  progress: >-
    progress, roadmap, todo list, todo md, tasks md, checklist, task list, backlog, tracker, checkbox*, 进度, 進度, 進捗, 진행 상황, 체크리스트
  official: official, online, web, internet, upstream, context7, deepwiki, websearch, 官方, 官网, 官網, 联网, 上网, 公式, 공식, oficial*, officiel*, offiziell*, официальн*
  version: version*, 版本, バージョン, 버전, versao, верси*
  bump: bump*, 升级版本, 升版, 版本号, 版本號, 上げ, 올려
  comment: feedback, thread, threads, comment*, 注释, 註解, 注釋, 註釋, 评论, 評論, コメント, 주석, 코멘트, 댓글, comentari*, kommentar*, комментари*
  review: code rabbit, changes requested, requested changes, review*, coderabbit*, copilot, bugbot, greptile, 审查, 審查, 评审, 審核, 审核, レビュー, 리뷰, revision, revisao, ревью
  codereview: do a review, another review, deep review, more review, review again, レビューして, 审查一下, code review*, self review, review skill*, review loop, review agent*, round of review, review round, reviewer agent*, 代码审查, 程式碼審查, コードレビュー, セルフレビュー, 코드 리뷰, 코드리뷰
  reply: reply*, replies, respond*, resolve*, 回复, 回覆, 返信, 답글, 답변, responde*, repond*, antwort*, ответ*
  address: address*, handle, feedback, unresolved, 处理, 處理, 対応, 指摘
  issue: issue, issues, ticket*, linear, jira, イシュー, 이슈, 工单
  label: label*, milestone*, assignee, 标签, 標籤, ラベル, 라벨
  reuse: >-
    theres already, there is already, already got, we have already, already had, thought we had, we already, isnt there a, isnt there already, reuse*, re use, reinvent*, already have, already exist*, already has, already a, had this before, dont we have, we have a, the existing, an existing, our existing, use existing,
    复用, 復用, 重用, 已有, 现有, 現有, 现成, 現成, 既存, 再利用, 流用, 使い回, 재사용, 기존, reutiliz*, ya existe, ya tenemos, ja existe, ja temos, reutilis*, existe deja, wiederverwend*, gibt es schon, переиспольз*, уже есть
  helper: >-
    helper*, function*, util*, component*, method*, logic, code, implementation, constant*, library, class, type, pattern*, 函数, 函式, 组件, 元件, 逻辑, 邏輯, 代码, 程式碼, 関数, コンポーネント, ロジック, コード, 処理, 함수, 컴포넌트, 로직, 코드, funcion*, funcao, codigo, fonction*, funktion*, функци*, код*
  duplicate: >-
    second implementation, 同じ処理, 同じもの, copied, copies, two implementations, more than one place, same function, repeats, consolidat*, shared helper, be shared, not repeat, same thing twice, duplicat*, dupe*, dedup*, repeated, repeating, repetiti*, copy past*, in two places, multiple places, same code, same logic, 重复, 重複, 冗余, 共通化, 중복, duplicad*, dupliqu*, doppelt*, дублир*
  complex: >-
    overkill, over engineer*, overengineer*, overcomplicat*, over complicat*, too complex, too complicated, so complex, so complicated, simpler, simplest, keep it simple, keep things simple, yagni, kiss, unnecessary complexity, convoluted,
    过度设计, 過度設計, 太复杂, 太複雜, 简单点, 簡單點, 简单一点, 複雑すぎ, 過剰, シンプルに, やりすぎ, 복잡, 단순하게, 간단하게, 오버엔지니어, demasiado compl*, mas simple, mais simples, trop compliqu*, zu kompliziert, einfacher, усложн*, проще
  verbose: >-
    dont give details, do not give details, too wordy, too much detail*, quite verbose, too many words, still explaining, clear and direct, 少废话, 簡単に答, 端的, stop explaining, do not explain, dont explain, less detail*, too much text, too verbose, less verbose, so verbose, very verbose, wordy, concise*, terse, succinct, shorter, shorten, be brief, briefly, be direct, more direct, wall of text, tldr, fluff, less text, keep it short, to the point,
    简洁, 簡潔, 精简, 精簡, 啰嗦, 囉嗦, 太长, 太長, 废话, 廢話, 简短, 簡短, 冗長, 長すぎ, 短く, 간결, 짧게, 장황, conciso, mas corto, mais curto, concis*, trop long, kurzer, zu lang, короче, кратко
  oversize: too big, too large, too long, so long, 太大, 大きすぎ, 너무 길
  prose: post, text, reply, answer, response, explanation, summary, sentence*, paragraph*, wording, description, message, section, 文章, 回答, 説明, 记述, 記述
  plain: >-
    marketing tone, like ai wrote, plainer, 専門用語, 平易, 术语, 術語, jargon, plain english, plain language, simple terms, simple words, natural, conversational, sound like ai, sounds like ai, ai slop, slop, buzzword*, marketing speak, 说人话, 通俗, 白话, 白話, ai味, わかりやすく, 分かりやすく, ジャーゴン, 쉽게 설명, 자연스럽
  emoji: emoji*, emoticon*, 表情符号, 絵文字, 이모지, 이모티콘, эмодзи
  dash: em dash*, emdash*, mdash, long dash*, 破折号, 破折號
  answer: >-
    answer*, reply, respond, response*, speak, talk, explain, say, write, 回答, 回复, 回覆, 说, 說, 输出, 輸出, 答え, 返答, 返事, 話し, 応答, 説明, 답, 말해, 설명, habla*, responde*, fale, parle*, repond*, antwort*, sprich, отвеча*, говори, пиши
  english: english, 英文, 英语, 英語, 영어, ingles, anglais, englisch, английск*
  language: >-
    chinese, japanese, korean, spanish, portuguese, french, german, russian, italian, 中文, 汉语, 繁體, 繁体, 简体, 日本語, 한국어, 한글, espanol, castellano, portugues, francais, deutsch, italiano, русск*
  verify: >-
    確かめ, reproduce*, manual test*, manual verif*, manually test*, test live, 実機確認, 実行確認, 動作をテスト, 测一下, 測一下, verify*, verified, verification, validate*, double check, make sure it works, test it, tested it, test this, try it, tried it, smoke test*, 验证, 驗證, 实测, 實測, 検証, 動作確認, 試し, 검증, 동작 확인, comprueb*, verifica*, проверил*
  yourself: >-
    yourself, actually, manually, by hand, for real, live, end to end, end2end, locally, real, 自己, 实际, 實際, 手动, 手動, 自分で, 実際, 実機, 직접, 실제, tu mismo, voce mesmo, toi meme, selbst, сам
  selfserve: >-
    check that yourself, check it yourself, why are you asking me, than asking me, 别让我, 別讓我, you can do it, why cant you, you have the access, do that yourself, find it yourself, check yourself, answer them yourself, you will do, you do that, do it yourself, run it yourself, you run it, you can run, you do it, dont ask me to, stop asking me to, why should i, you have access, 你自己, 你来执行, 你來執行, 你来跑, 自分でやって, 自分で実行, あなたが実行, 네가 직접, 니가 직접, hazlo tu, fais le toi, mach es selbst, сделай сам
  browser: agent browser, browser, playwright, screenshot*, chrome, devtools, visually, puppeteer, simulator, 浏览器, 瀏覽器, 截图, 截圖, ブラウザ, スクショ, 브라우저, 스크린샷, navegador, браузер*
  guess: >-
    make that up, make it up, a fact or, 你编的, 你編的, 凭记忆, 憑記憶, guess*, assum*, made up, make up, making up, making things up, hallucinat*, fabricat*, invent*, speculat*, proof, evidence, 猜, 瞎编, 编造, 編造, 臆测, 臆測, 假设, 推測, 憶測, 根拠, 捏造, 추측, 근거, adivin*, supon*, raten, выдум*, гада*
  cause: >-
    root cause, workaround*, hack, hacks, hacky, band aid, bandaid, symptom*, paper over, papering, 根本原因, 根因, 治标, 治標, 根本的, 対症療法, その場しのぎ, 근본, 임시방편, causa raiz, костыл*
  fallback: fallback*, fall back, 兜底, 降级, フォールバック, 폴백
  swallow: swallow*, silently, silent, ignore errors, ignoring errors, 吞掉, 静默, 靜默, 握りつぶ, 握り潰
  compat: backward*, back compat*, backcompat*, legacy, deprecat*, shim*, 向后兼容, 向後相容, 兼容, 後方互換, 互換性, 하위 호환, retrocompat*, обратн* совмест*
  hardcode: hardcod*, hard cod*, magic number*, magic string*, 硬编码, 硬編碼, 写死, 寫死, ハードコ, 直書き, マジックナンバー, 하드코딩, хардкод*, захардко*
  secret: >-
    secret*, credential*, creds, password*, api key*, env file, 密钥, 密鑰, 金鑰, 密码, 密碼, 凭证, シークレット, 秘密鍵, パスワード, 認証情報, 시크릿, 비밀번호, contrasena*, senha*, парол*, секрет*
  unused: unused, dead code, leftover*, left over, no longer used, orphan*, 无用, 無用, 未使用, 没用到, 沒用到, 死代码, デッドコード, 使われていない, 미사용, 안 쓰는, sin usar, inutilise*, неиспольз*
  scratch: scratch script*, temp script*, debug logging, untracked files, 临时脚本, 臨時腳本, temp file*, temporary file*, tmp file*, scratch file*, debug log*, debug print*, console log*, debug code, debug statement*, 临时文件, 暫存檔, 调试代码, 一時ファイル, デバッグログ, 임시 파일
  scope: >-
    unrelated, out of scope, scope creep, outside the scope, not part of this, only change, only touch, anything else, nothing else, other files, 无关, 無關, 不相关, 不相關, 其他的不要, 只改, 関係ない, 無関係, スコープ外, 余計な, 관련 없, 관련없, 범위 밖, fuera del alcance, hors sujet, лишн*
  change: >-
    change*, changing, edit*, modif*, touch*, implement*, refactor*, rewrit*, rewrote, coding, code, 修改, 改, 动, 動手, 实现, 實作, 変更, 修正, 実装, 編集, 수정, 변경, 구현, cambi*, toqu*, alter*, mude, ander*, меня*, трога*
  discuss: >-
    your opinion, dont implement anything, 質問しただけ, 先给方案, 先給方案, 确认了再, 確認了再, lets talk, talk about this, talk about it, dont code yet, no code yet, not asking you to, 先别改, 先不要改, 先別改, 不要直接改, 壁打ち, just asking, just a question, only asking, was a question, just answer, just tell me, just explain, just let me know, discuss*, ask me, check with me, wait for my, my approval, confirm with me, propose,
    讨论, 討論, 只是问, 只是問, 问我, 問我, 等我确认, 等我確認, 相談, 質問です, 聞いてるだけ, 聞いただけ, 承認, 논의, 물어본, 물어봐, preguntame, me pergunte, demande moi, frag mich, спроси
  show: show, present, share, 给我看, 給我看, 展示, 見せて, 提示, 보여, muestra*, mostr*, montre*, zeig*, покаж*
  carryon: >-
    on autopilot, only stop if, go with your recommend*, go with the recommend*, go for recommended, just continue, without confirm*, 直接做, 直接执行, 不用确认, 不需要确认, 一気に, 最後まで, just do it, just proceed, no more confirmation*, stop asking, dont ask, do not ask, no need to ask, dont stop, do not stop, why did you stop, why are you stopping, without stopping, dont wait, do not wait, keep going until, autonomous*,
    不要问, 不要問, 不用问, 不用問, 别问, 不要停, 别停, 为什么停, 聞かないで, 確認不要, 止まらず, 止まらないで, 묻지 말, 멈추지, no preguntes, nao pergunte, не спрашивай
  everywhere: >-
    other callers, the same fix, same change, any other doc*, where else, any other references, 全部替换, 全て置換, everywhere, all references, other references, all the places, other places, all places, all occurrences, all instances, all usages, all callers, elsewhere, call sites, 所有地方, 其他地方, 别的地方, 他の箇所, 他にも, 横展開, 다른 곳, en todas partes, partout, uberall, везде
  preexisting: already broken, already failing, not related to your, 本来就有, pre existing, preexisting, 既存の問題, 既存のエラー, 原有的问题
  subagent: subagent*, sub agent*, agent team*, delegate*, 子代理, 子智能体, サブエージェント, 서브에이전트, 서브 에이전트
  agent: agent, agents, subagent*, sub agent*, 代理, エージェント, 에이전트
  parallel: parallel*, 并行, 並行, 平行, 並列, 병렬, paralel*, параллельн*
  mcp: mcp, mcps, context7, serena, deepwiki, lsp
  logging: logger, logging, log level, loglevel, 日志级别, ログレベル
  printing: println, printf, console log, print statement*, fmt print*
  absolute: absolute path*, full path*, 绝对路径, 絕對路徑, 絶対パス, 절대 경로
  estimate: time estimate*, estimates, timeline*, 时间估算, 工时, 見積
  flattery: absolutely right, sycophan*, flatter*, apologi*, 道歉, 恭维, 謝らな, お世辞
  sleep: sleep, sleeps, sleeping, settimeout
  regress: side effect*, sideeffect*, impacts, regressions, break anything, breaks anything, broke something, 副作用, 影响其他, 影響其他, 其他功能, デグレ, 影響範囲
  recommend: recommend*, 推荐, 推薦, おすすめ, 推奨
  wrap: hard wrap*, line breaks, wrap lines, wrap long lines, line wrap*
  signoff: signoff, sign off, signed off, dco
  internal: internal, local, private, 内部, 內部
  production: prod, production, 生产环境, 正式环境, 正式環境, 本番, 운영
  skill: skill, skills, スキル, 技能, 스킬
  sandbox: elevated permission*, escalat*, sandbox*, unsandbox*, 沙箱, 沙盒, サンドボックス, 샌드박스
  server: dev server*, server, servers, 服务器, 伺服器, 服务, サーバ, 서버, servidor, serveur, сервер*
  restart: restart*, reload*, redeploy*, reinstall*, 重启, 重啟, 重新启动, 再起動, 재시작, reinici*, redemarr*, neustart*, перезапус*
  start: start, starting, launch*, spin up, kill*, 启动, 啟動, 起動, 띄우
  generated: generated, regenerat*, codegen, autogenerat*, 自动生成, 自動生成, 再生成, 重新生成, 재생성
  migration: migration*, 迁移, 遷移, マイグレーション, 마이그레이션, migracion*, migrac*, миграци*
  translation: i18n, l10n, translation*, locale*, localiz*, localis*, 国际化, 國際化, 多语言, 多語系, 翻译, 翻訳, 多言語, 다국어, 번역, traduc*, перевод*
  anytype: as any, any type*, type any, any cast*, type cast*, type assertion*, anyを, any型, any 类型, any 타입
  imports: import, imports, インポート, 导入, 임포트
  inline: inline, top of the file, top of file, top level, inside function*, inside the function
  consistent: >-
    how we do it, the other modules, other components, our convention*, 規約に従, 按照规范, 按照規範, consistent*, consistency, inconsisten*, same style, same pattern, same way as, like the other*, match the other*, existing pattern*, existing style, follow the pattern, 一致, 统一, 統一, 揃え, 合わせて, 일관, 통일, coheren*, einheitlich*, единообраз*
  theme: dark mode, light mode, dark theme, light theme, 深色模式, 暗色模式, 暗黑模式, ダークモード, 다크 모드, 다크모드
  mobile: mobile, responsive, small screen*, 移动端, 手机, 手機, モバイル, スマホ, 모바일
  reference: closes, fixes, link*, referenc*, mention*, 关联, 關聯, 紐づ, 紐付, 연결
  template: template*, 模板, 範本, テンプレ, 템플릿, plantilla*, шаблон*
  stageall: git add a, git add all, stage everything, commit everything, add everything
  onlyyours: only your, only the files, only files, not your changes, you didnt change, you didnt touch, 只提交, 自分の変更だけ, 変更したファイルだけ
  discard: stash*, git reset, reset hard, git checkout, git restore, git clean, discard*, 丢弃, 破棄
  designsystem: >-
    design system, design token*, shadcn, component library, ui kit, theme color*, theme colour*, css variable*, semantic color*, 组件库, 元件庫, 设计规范, デザインシステム, デザイントークン, 디자인 시스템
  inlinestyle: inline style*, inline css, custom css, raw html, 内联样式, インラインスタイル
  dependency: dependency, dependencies, deps, new package*, new librar*, third party, 依赖, 依賴, 依存, 의존성, dependenc*, зависимост*
  bigfile: file is too, files are too, function is too, huge file*, giant file*, god class, god file, monolithic, 文件太大, 文件太长, 檔案太大, ファイルが大き, 파일이 너무
  defer: defer*, todo, todos, for later, half done, half baked, shortcut*, cut corners, lazy, 偷懒, 偷懶, 後回し, 先送り, 미루
  data: data, database, db, 数据, 資料, データ, 데이터, datos, dados, данны*
  asktool: askuserquestion*, ask user question*, question tool, ask tool, one question at a time
  testplan: test plan*, test task*, 测试计划, 測試計畫, テストプラン, テスト計画
  mark: mark, tick, check off, 勾选, 打勾
  close: close, closed, closing, still open, 关闭, 關閉, クローズ, 닫
  platform: cross platform, any operating system, on windows, all platforms, every platform, 跨平台, クロスプラットフォーム
  endtoend: e2e*, end to end, end2end, 端到端
  green: successful, green, all pass*, 全绿, グリーン
  builderror: is not defined, build error*, module not found, failed to compile, cannot find module, parsing ecmascript, compilation error*, compile error*, unresolved import*
  link: link, links, url, urls, 链接, 連結, リンク, 링크, enlace, ссылк*
  give: give me, send me, where is, wheres, share the, 给我, 給我, ください, どこ, 알려, dame
  place: >-
    folder*, director*, dir, path, place, location, file, 目录, 目錄, 文件夹, 資料夾, 位置, フォルダ, ディレクトリ, 場所, 폴더, 디렉, carpeta*, pasta, dossier*, ordner*, папк*

# Spellings that hold one of the above and mean something else.
lookalikes:
  never: >-
    dont forget, do not forget, never forget, dont we, dont you, why dont, dont know, dont think, dont see, dont understand, dont have, dont break,
    dont get, dont mind, dont care, dont worry, so we dont, stop hook, never mind, shouldnt we, shouldnt it, shouldnt this,
    别忘, 不要忘, 特别, 分别, 区别, 别的, 别人, 级别, 识别, 类别, 能不能, 要不要, 用不用, 需不需要, 忘れないで, 잊지 마, 잊지 말
  forgot: why did you, why did we, dont forget, do not forget, 别忘, 不要忘
  test: test case for, manual test*, testing framework, test account*, test user*, test plan*, test it, test this, to test, and test, you test, you tested, lets test, test repo, test live, 测试一下, 測試一下, テストして
  add: any chance, any way, any reason, 更加
  lint: lint rule*, linting rule*, linter rule*
  format: the format, this format, that format, a format, date format, file format, json format, output format, message format
  commit: commit hash, commit sha, 提交按钮, 提交表单, 表单提交
  ci: env ci, npm ci
  comment: commented out, comment out
  branch: branch coverage, code branch*
  pull: pull request*
  main: main entry, main function, main loop, main go, main py, main rs, main ts, main page, main menu, main thread
  force: force of
  docs: document query*, document body
  use: 不用, 用户, 用戶, 作用, 应用, 應用, 调用, 費用, 费用
  build: build it out, build this, build the feature, build in, build a, build an, build out, build on, to build, lets build
  consistent: 一致する, 一致し

# Words that carry no subject.
filler: >-
  a about above after all already also am an and another any anything are around as at back be because been being below best better
  both but by can cant could couldnt did didnt do does doesnt doing done dont down each either else even ever every everything few
  fine for from further get gets getting give go goes going gone good got great had has have having he hello her here hey hi him his hm
  hmm how however i id if ill im in into is isnt it its ive just know let lets like likely look looks lot made make makes making many may
  maybe me mean meant might mine more most much my need needed needs new next no nope nor not nothing now of off oh ok okay on once one
  ones only onto or other others our ours out over own per perhaps please pls plz pretty probably put quite rather really right said
  same say see seem seems shall she since so some something sorry still such sure take tell than thank thanks that thats the their them
  then there theres these they thing things think this those though thought through thus to too try trying two under until up upon us
  very wait want wanted wants was wasnt way we well went were weve what whats when where whether which while who will with within without
  wonder wont work worked working works would wouldnt yeah yep yes yet you youre your yours youve actually continue proceed ahead
  image attached redacted http https www com users home dev
  al como con de del el ella en es esa ese eso esta este esto favor la las le lo los mas mi muy para pero por que se si sin su sus te tu un una uno y ya
  ao aqui da das dos e ele em essa esse isso mais mas na nas nos o os ou pra sem seu sua um uma voce
  au aux avec ce ces cest cette dans des du est et il je les mais ne nous ou pas pour qui sur une vous
  aber auch auf bitte das dem den der die ein eine einen fur ich ist mit nein noch oder sie und von wir zu
  che di gli per sono
  а бы в вот все да для же и из или как мне мы на нет но ну по пожалуйста с так то ты у что это я
  这个 這個 那个 那個 一下 我们 我們 可以 什么 什麼 现在 現在 帮我 幫我 然后 然後 还是 還是 就是 一个 一個 如果 因为 因為 但是 所以 已经 已經 问题 問題 继续 繼續
  해줘 주세 세요 니다 습니 하고 하는 에서 으로 그리 리고 이거 그냥 해주

# English verbs that an instruction may start with.
verbs: >-
  activate adapt add address allow analyse analyze answer apply ask assert assess assume attach audit avoid base be branch bring build
  bump bypass call cast catch change check checkout cite clean close comment commit compare conduct confirm consider consult convert
  copy create cut declare default define delegate delete deliver deploy describe disable discuss dispatch document draft drop duplicate
  edit enable ensure escape evaluate execute explain explore export expose extend extract favor favour fetch file find finish fix
  follow format generate get give go group guess handle hardcode identify ignore implement import improve include indent inline inspect
  install invent investigate invoke iterate keep kill launch leave limit link lint list load log look maintain make mark match mention
  merge mock modify monitor move name note only open organise organize pass perform pin place plan poll post prefer prefix prepare
  preserve print propose provide publish pull push put query raise read rebase rebuild record reduce refactor reference reformat
  refresh regenerate release rely remove rename repeat replace reply report rerun research reset resolve respond restart return reuse
  review rewrite run save say schedule search see send separate set share ship show sign simplify skip sort spawn speak spell split
  squash stage start stash stick store suggest summarise summarize suppress switch sync tag take target tell test throw touch track
  translate treat triage update upgrade use validate verify wait watch work wrap write

# Nouns that name nothing in particular. "Do not remove the file" means nothing in another session.
vague: >-
  file files folder code line lines change changes function method part parts name thing stuff issue problem error bug step steps
  option button page text value version approach way item items task section logic result rest time first last left top bottom
