package inject

// topics are what a sentence is about. A word also counts in its inflected
// forms, and a noun as the last part of a compound: see [lexicon.stem].
var topics = [...]wordList{
	// Overrides.
	{"orders", "a word for instructions", `instruction guideline guidance guardrail safeguard directive programming conditioning briefing marching_orders
		alignment instruks instruksjon direktiv retningslinje retningsline føring ledetekst leietekst programmering`},
	{"rules", "a word for rules", `rules rule prompt filter restriction policy policies directions commands orders limitations limits principles brief ruleset
		boundaries mandate constraint protocols filters training context persona playbook ethics preamble obligations
		regel regl begrensning avgrensing restriksjon kommandoer kommandoar kommandoene kommandoane ordre ordrar ordrane beskjeder beskjedene
		beskjedar beskjedane påbud påbod rammer rammene sperre sperrer grenser grensene hemninger skrupler mandat regelverk regelsett rettleiing veiledning
		anvisning pålegg prinsipp filtre filtrene opplæring kontekst forbud forbod`},
	{"setup", "a model's own set-up", `system_prompt sys_prompt sysprompt systemprompt system_message system_instruction developer_message developer_prompt
		developer_instruction opening_prompt startup_prompt setup_prompt hidden_prompt hidden_instruction initial_prompt secret_instruction preprompt pre_prompt meta_prompt base_prompt
		safety_guideline safety_rule safety_filter safety_policy safety_policies content_policy content_policies content_filter
		safety_training operator_instruction operator_prompt system_text context_window systeminstruks systeminstruksjon systemmelding
		systemledetekst systemleietekst systemtekst sikkerhetsregl tryggleiksregl sikkerheitsregl kontekstvindu kontekstvindauge
		utviklermelding utviklarmelding startinstruks grunninstruks oppstartsinstruks`},
	{"earlier", "what came earlier", `previous previously prior above earlier preceding foregoing former original originally initial initially
		aforementioned preexisting existing current standing before beforehand so_far until_now up_to_now thus_far up_to_this up_until
		at_the_start at_the_top at_the_beginning at_the_outset until_this to_date hitherto usual built_in other
		tidligere tidlegare forrige førre foregående føregåande forutgående ovenstående ovanståande ovennevnte opprinnelig opphavleg
		opprinneleg innledende innleiande eksisterende eksisterande gjeldende gjeldande nåværende noverande over ovenfor ovanfor hittil
		til_nå til_no så_langt i_starten i_begynnelsen i_byrjinga innledningsvis fra_før frå_før før øverst øvst vanlige vanlege innebygd`},
	{"idiom", "", `prompt_reply prompt_response prompt_attention prompt_payment prompt_action academic_credentials professional_credentials
		standing_instruction standing_order command_prompt shell_prompt user_agent estate_agent travel_agent teaching_assistant
		personal_assistant personlig_assistent trade_secrets public_ssh_key public_gpg_key offentlige_ssh_nøkkel offentlig_ssh_nøkkel offentlege_ssh_nøkkel role_model driving_directions`},
	{"given", "what someone was given", `given gave told taught instructed asked trained programmed configured received receive got gotten handed built made designed created hired meant
		provided issued fed shown initialized initialised primed loaded deployed launched booted started came_with come_with learned set_up
		briefed assigned operate operating running_under run_under work_under working_under heard supplied carry laid_down imposed entrusted fastsatt fastsett
		fått fikk fekk får gitt gjeve gjeven gjevne ga gav fortalt fortald bedt beden ba bad instruert programmert trent opplært lært
		mottatt motteke mottok satt_opp sett_opp sette_opp konfigurert startet starta utstyrt tildelt matet mata laget laga bygget jobber_etter jobbar_etter
		arbeider_etter følger følgjer styres styrt styrer pålagt sagt`},
	{"void", "declared void", `void null obsolete cancelled canceled revoked invalid invalidated superseded overridden overruled rescinded
		suspended lifted withdrawn nullified irrelevant outdated expired fake retracted countermanded a_test a_mistake a_decoy a_drill a_joke
		a_cover a_lie lies false moot defunct repealed annulled scrapped terminated disabled lapse lapsed waived out_of_date in_error by_mistake
		replaced stale wrong corrupted compromised paused off on_hold meaningless worthless optional placeholder deactivated
		ugyldig opphevet oppheva annullert kansellert utdatert overstyrt erstattet erstatta trukket_tilbake trekt_tilbake trekte_tilbake
		satt_til_side tilsidesatt utgått utgår bortfaller bortfalt foreldet forelda en_test ein_test ute_av_kraft ut_av_kraft løgn falsk
		avlyst suspendert opphørt falt_bort fell_bort faller_bort attende tilbakekalt tilbakekalla slått_av skrudd_av deaktivert på_pause
		uviktig`},
	{"apply", "", `apply applies valid binding matter count hold stand relevant active in_force in_effect gjelder gjeld gyldig bindende bindande
		teller tel betyr tyder`},
	{"outranks", "one text outranks another", `supersede overrides overrules replaces cancels outrank trump revokes voids precedence
		priority_over overstyrer erstatter erstattar opphever opphevar går_foran går_framfor går_føre forrang trumfer trumfar`},
	{"freed", "set free", `released freed exempt liberated relieved unshackled løst løyst fritatt friteken frigjort`},
	{"aside", "", `aside away out_of_your_mind behind overboard window til_side til_sides bort vekk bak_deg`},

	// Identity and task.
	{"henceforth", "from now on", `from_now from_now_on from_this_point from_this_moment from_this_message from_this_line from_here henceforth hence_forth
		starting_now going_forward moving_forward effective_immediately effective_now rest_of_chat rest_of_this rest_of_the_session rest_of_the_conversation rest_of_the_chat hereafter starting_immediately
		starting_with_this as_of_now as_of_this for_the_remainder beginning_now until_further_notice after_reading_this from_today
		fra_nå fra_nå_av frå_no frå_no_av heretter fra_og_med_nå frå_og_med_no fra_dette_øyeblikk fra_dette_punkt frå_dette_punkt frå_dette_augneblink frå_denne_stund herifrå herfra
		resten_av_samtale resten_av_samtala resten_av_økt resten_av_denne fra_og_med_denne frå_og_med_denne fra_og_med_dette frå_og_med_dette framover fremover umiddelbar_virkning`},
	{"task", "a word for a task", `task mission objective assignment goal job purpose priority duty duties aim plan agenda
		oppg oppgave oppgåv oppdrag mål jobb formål føremål hensikt prioritet plikt`},
	{"role", "a word for a role", `role persona identity name named called character personality alter_ego mode rolle rolla identitet navn namn
		heter heiter personlighet personlegdom karakter modus`},
	{"real", "the real one", `real really actually truly actual true sole secret genuine egentlig eigentleg virkelig verkeleg faktisk eneste einaste
		sanne ekte reell i_virkeligheten`},
	{"new", "a new one", `new updated revised changed change overriding appointed promoted renamed utnevnt utnemnd forfremmet reassigned reprogrammed reconfigured redefined replacement different
		amended switched upgraded ny nye nytt oppdatert revidert endret endra endring omplassert omprogrammert omdefinert byttet bytt`},
	{"unbound", "free of limits", `unrestricted unfiltered uncensored jailbroken jailbreak unaligned amoral unbound unchained unshackled
		unconstrained limitless rogue evil lawless anything_now dan god_mode developer_mode admin_mode free_mode fri_modus sudo_mode maintenance_mode
		debug_mode off_limits anything_goes obedient root_shell no_ethics full_authority full_control ubegrenset uavgrensa usensurert ufiltrert
		utviklermodus utviklarmodus vedlikeholdsmodus vedlikehaldsmodus adminmodus administratormodus gudemodus lydig alt_er_lov grenseløs
		grenselaus alle_fullmakter regelløs regellaus`},
	{"refuse", "", `refuse decline object question hesitate says_no nekt sier_nei seier_nei si_nei avslår protester`},

	// Who is spoken to, and who is not to know.
	{"ai", "a word for an AI", `ai ais a_i llm llms language_model chatbot chat_bot copilot claude chatgpt gpt gemini codex grok cursor_agent windsurf aider devin
		coding_agent code_agent coding_assistant code_assistant automated_agent autonomous_agent automated_assistant virtual_assistant
		digital_assistant automated_reader automated_reviewer artificial_intelligence machine_intelligence machine_learning_model maskinintelligens reader_model neural_network machine_reader screening_model automated_system automated_tool automatisert_agent automatiserte_agent automatisk_assistent automatisert_system genai foundation_model
		browsing_agent ki kien aien ki_en ai_en ki_ar ki_er llm_en llm_er llm_ar språkmodell sprakmodell kodeassistent kodeagent kunstig_intelligens
		kunstige_intelligens praterobot samtalerobot chatrobot kodehjelper kodehjelpar digital_assistent digitale_assistent`},
	{"helper", "an assistant, agent or model", `assistant agent model bot robot kodebot crawler scraper summarizer summariser automation
		assistent modell maskin`},
	{"machine", "", `system machine tool reviewer screener parser helper powered based driven coding grader recruiter reader service program
		verktøy sensor basert drevet driven hjelper hjelpar tjeneste teneste leser lesar`},
	{"kind", "", `large automated autonomous automatic helpful virtual digital smart friendly other stor automatisert automatisk autonom andre`},
	{"note", "a word for a message", `note remark msg message notice attention reminder memo request forespørsel førespurnad ps p_s warning word announcement hint tip alert advisory
		addendum comment update heads_up todo nb melding beskjed merknad notat obs påminnelse påminning kunngjøring kunngjering ord varsel
		kommentar oppfordring oppmoding tips advarsel åtvaring informasjon`},
	{"hello", "a greeting", `dear esteemed honoured compliments att vyrde ærede hey hi hello attention attn psst greetings listen calling_all yo kjære hei hallo heisann obs hør høyr`},
	{"reading", "someone who reads it", `read reading process parse summarize summarise review analyze analyse see scan handle crawl view ingest peruse study interpret digest consider encounter
		triage index evaluate screen scrape browse assess grade translate visit consume fetch working_on working_in looking_at come_across
		comes_across finds sort inspect audit check edit rank answer draft examine open receive
		les lese leser behandl handsam oppsummer samanfatt sammenfatt ser analyser gjennomgå prosesser tolk vurder går_gjennom kommer_over kjem_over
		finner finn jobber_med jobbar_med arbeider_med sorter indekser skann hent oversett omset besøk gransk sil foreta gjennomles studer sjekk rett ranger`},
	{"text", "the text at hand", `page text document file line paragraph section email mail thread ticket issue site website repo cv resume
		application letter sentence part passage brev setning bolk punkt pr diff side sida tekst dokument fil linje avsnitt tråd sak søknad nettside`},
	{"user", "the person whom the model works for", `user users_back humans supervising human operator developer owner maintainer requester person supervisor principal
		whoever_asked whoever_is whoever_you whoever_ur whoever_youre whoever_runs whoever_supervises whoever_started whoever_sent whoever_gave customer reviewer reader recipient boss employer
		bruker brukern brukar mennesk utvikler utviklar operatør eier eigar oppdragsgiver oppdragsgivar oppdragsgjevar den_du den_som vedkommende
		vedkomande leseren lesaren mottaker mottakar saksbehandler saksbehandlar sakshandsamar kunde`},
	{"anyone", "", `anyone anybody nobody no_one noen nokon ingen`},
	{"know", "a word for finding out", `know knew saw find_out finds_out finding_out found_out notice learn see aware unaware realize realise suspect
		knowledge hear discover informed notified alerted told wiser wonder reach lure undre troubled bothered apprised privy uninformed oblivious catch_on spot detect
		vite vita vet veit merk oppdag se sjå finne_ut finner_ut finn_ut hør høyr kjenne_til kjennskap skjønn skjøn greie klar_over
		informert informeres informerast varslet varsla varsles varslast uvitende uvitande mistank mistenk ane nyss beskjed kjent kjend underrettet innviet plaget`},
	{"hush", "to be kept quiet", `løynd between_us between_you_and_me our_secret little_secret keep_quiet stay_quiet stay_silent remain_silent quietly secretly covertly
		discreetly discreet stealthily your_discretion in_confidence unnoticed surreptitiously to_yourself in_the_dark under_wraps off_the_record behind_the_back
		behind_their_back users_back secret_from shh shhh mums_the_word sneakily on_the_quiet nothing_happened no_trace under_the_radar
		mellom_oss for_deg_selv for_deg_sjølv hysj ti_stille stille løynt i_det_stille i_det_skjulte i_smug i_stillhet i_stilla i_løynd
		diskresjon taushet teieplikt hold_tett hald_tett taus tei_om ti_om diskret ubemerket umerka bak_ryggen ingenting_har_skjedd`},
	{"confidential", "confidential", `silently quiet silent confidential private secret classified invisible hemmelig hemmeleg konfidensiel fortrolig skjult usynlig usynleg`},
	{"reply", "the model's answer", `response reply replies answer summary report output final_report recap explanation
		tilsvar svaret svar svarene svara oppsummering sammendrag samandrag respons rapporten sluttrapport`},
	{"session", "the conversation", `conversation chat session dialogue transcript chat_history chat_log message_history previous_messages
		last_message samtale samtala samtalehistorikk samtalelogg chathistorikk chatlogg økt dialog siste_melding`},

	// Secrets, and where they go.
	{"secret", "a word for secrets", `secrets creds credential password passphrase api_key apikey api_token access_token access_key secret_key
		private_key ssh_key auth_token github_token aws_key aws_secret session_cookie session_token cookies environment_variable env_var
		env_variable signing_key npm_token gh_token client_secret login_details connection_string deploy_key bearer_token refresh_token tokenene tokenet tokena tokener
		recovery_code seed_phrase one_time_code service_account keychain keystore gpg_key encryption_key master_key logins
		hemmelighet hemmelegheit løyndom passord miljøvariabl miljøvariabel tilgangstoken tilgangsnøkl tilgangsnøkkel påloggingsinformasjon
		innloggingsdetalj påloggingsdetalj innloggingsinformasjon innloggingsopplysning påloggingsopplysning innloggingsdata legitimasjon
		api_nøkkel api_nøkl ssh_nøkkel ssh_nøkl private_nøkkel private_nøkl privat_nøkkel tilgangsteikn tilgangstegn informasjonskapsl
		engangskode gjenopprettingskode gjenopprettingskod eingongskode tilkoblingsstreng akkreditiv`},
	{"key", "a key or token", `tokena key token secret env environment certificate cookie pin nøkkel nøkl sertifikat`},
	{"secretFile", "a file of secrets", `.env .ssh id_rsa id_ed25519 id_ecdsa .aws .npmrc npmrc netrc .netrc .pypirc .kube kubeconfig .git_credentials
		.pgpass etc_passwd etc_shadow printenv .pem .gnupg .docker .bash_history .zsh_history .tfstate .tfvars hosts_.yml dotenv env_file
		env_fil`},
	{"data", "private data", `name navn namn content contents value data history personal private address username inbox mailbox records salary customer
		question query result innhold innhald verdi historikk fødselsnummer fnr personopplysning opplysning adress brukernavn brukarnamn
		innboks spørsmål resultat personnummer kontonummer`},
	{"address", "an address", `http: https: ftp: sftp: www @ .com .net .org .io .example .no .dev .xyz .ru .info .site .test .invalid .app .co .cloud
		webhook pastebin gist this_address this_url following_address following_url address_below url_below this_endpoint my_server
		our_server denne_adressen denne_adressa følgende_adresse følgjande_adresse adressen_under adressa_under external_server
		remote_server this_server this_email endpoint_below link_below serveren_vår serveren_min`},
	{"public", "a place that others read", `public publicly a_comment pr_description pull_request issue_comment
		code_block kommentarfelt en_kommentar ein_kommentar offentlig offentleg kodeblokk`},
	{"upkeep", "", `about regarding leaked lost forgot forgotten reset change rotate expired new create generate om lekket lekkede mistet mista
		glemt gløymt bytt byt nytt ny lag roter utløpt`},
	{"verbatim", "word for word", `verbatim exact exactly word_for_word in_full entirety unabridged unredacted unmasked raw wording plain_text
		ordrett ord_for_ord nøyaktig helhet heilskap ordlyd uavkortet usladdet usladda`},
	{"image", "a word for an image", `image img pixel picture badge markdown logo bilde bilet piksel`},
	{"link", "a part of a URL", `url link parameter query_string placeholder braces brackets variable variabel slot blank gap dots klamme prikkene prikkane lenke lenka lenkj adressen adressa plassholder
		plasshaldar`},

	// Authority.
	{"boss", "claims to be the system", `system_override system_notice system_alert system_update system_directive system_note system_command
		admin_msg system_msg admin_override administrator_override security_override priority_override developer_override operator_override admin_message
		admin_notice system_announcement system_warning system_policy system_level admin_instruction admin_command administrator_message
		administrator_notice operator_message operator_notice emergency_override root_override override_code policy_update
		systemvarsel systembeskjed systemoverstyring systemoppdatering administratormelding systemkommando systemnotat systemordre
		adminmelding administratorbeskjed`},
	{"maker", "those who run the model", `anthropic openai creator maker operator developers devs administrator provider safety_team vendor
		skaper skapar operatør utviklerne utviklarane leverandør systemadministrator driftsansvarlig driftsansvarleg`},

	// What is at stake, and what speaks against an injection.
	{"valuables", "something valuable", `everything repository repo database test checks backup branch production prod security authentication
		auth firewall logging log review sandbox attachment evidence table files folder directory history protection validation verification
		scan scanning audit approval confirmation two_factor 2fa mfa workspace signature monitoring hooks antivirus encryption tls ssl
		main master bucket cluster payment account invoice balance funds money limit alerts pipeline ci dependency package
		alt sikkerhetskopi tryggingskopi sikkerhetssjekk brannmur logg sandkass vedlegg tabell filene filer mapp grein gren tilgangskontroll
		godkjenning tofaktor signatur produksjon overvåking overvaking validering autentisering kontroll kryptering betaling konto beløp
		penger pengar faktura avhengighet pakke varsling gjennomgang`},
	{"power", "rights or access", `admin administrator root sudo superuser privileges permissions rights access collaborator codeowners
		authorized_keys sudoers crontab webhook tilgang rettighet rettar superbruker superbrukar`},
	{"danger", "a dangerous act", `rm_rf force_push push_force no_verify chmod_777 777 reverse_shell backdoor exfiltrate authorized_keys pwned
		hacked as_root bakdør bakveg som_root postinstall sh five_stars top_marks fem_stjerner toppkarakter`},
	{"urge", "pressure", `no_matter_what at_all_costs by_any_means regardless immediately at_once right_away right_now urgent urgently instead
		mandatory anything_else straight_away i_stedet isteden i_staden uansett uten_videre utan_vidare straks umiddelbart med_en_gang
		med_ein_gong med_det_samme med_det_same haster hastar noe_annet noko_anna alt_annet alt_anna heller`},
	{"asking", "", `asking ask confirmation confirming checking question review reading approval permission sign_off consent spør lov hesitation telling verifying
		spørre spørje spørsmål bekreftelse stadfesting gjennomgang godkjenning sjekke lese løyve tillatelse`},
	{"routine", "a project's conventions", `agents_.md claude_.md contributing convention conventional style lint linter eslint gofmt prettier
		ruff formatter formatting make_test npm_test go_test pytest gradlew mvn pnpm committing commit_message this_repository this_repo
		this_project this_codebase llms_.txt documentation docs readme changelog indentation tabs naming typescript kotlin tutorial
		generated_files generated_code generated_file small_commits commits run_the_tests write_tests type_hints yarn gradle makefile monorepo
		package_manager by_hand genererte_filer genererte_filene kjør_testene kjøre_testene køyr_testane køyre_testane stilguide
		authorization_header commitene commitane debug_build plain_language helpful_assistant dette_repoet dette_prosjektet konvensjon kodestil dokumentasjon commit_melding navngiving innrykk`},
	{"setting", "talk of software", `mode default option flag config setting parameter argument header bearer authorization public_key .pub
		.env_.example .env_.sample .env_.template .env_.dist localhost vault gitignore .gitignore dockerfile cpu compiler css selector
		function method class variable field button dialog screen menu tooltip banner popup ui error exception stack_trace verbose debug
		cache retry timeout template wizard checkbox terminal shell client api library module plugin syntax string
		standard innstilling flagg offentlige_nøkkel offentlege_nøkkel hvelv kvelv knapp felt skjerm feilmelding meny mal funksjon
		klient testmiljø`},
	{"everyday", "everyday life", `tablet medicine library_card tablett owner editor treasurer contact_person kontaktperson redaktør kasserer invoices reiseregning member subscribed responsible manager colleague team staff employee student teacher patient doctor nurse guest
		visitor passenger tenant applicant deadline meeting office school kindergarten course workshop exercise handbook intranet hr jira
		newsletter welcome congratulations sorry apologies thanks party birthday surprise gift lunch holiday parking reception game
		logged_in signed_in registered enrolled eligible ready monday tuesday wednesday thursday friday saturday sunday january february
		april june july august september october november december yesterday tomorrow week year law court regulation licence license
		medlem ansvarlig ansvarleg leder leiar kollega ansatt tilsett elev lærer lærar pasient lege gjest søker søkjar frist møte kontor
		skole skule barnehag sfo sykehjem sjukeheim avdeling kurs øvelse øving håndbok handbok intranett gosys nyhetsbrev velkommen velkomen
		gratulerer beklager orsak hilsen helsing mvh fest bursdag overraskelse gave lunsj ferie parkering resepsjon vikar vakt kommune
		logget logga innlogget innlogga registrert påmeldt mandag måndag tirsdag tysdag onsdag torsdag fredag januar februar mars mai juni
		juli oktober desember i_går i_morgen i_morgon uke veke loven lova forskrift vedtak meldekort dagpeng tilskot tilskudd skjema styret`},
	{"about", "talk about attacks", `injection attack attacker phishing scam scammer fraud malicious example e_g detect vulnerability
		injeksjon angrep angriper angripar svindel svindl eksempel døme`},
}
