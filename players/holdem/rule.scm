;; Plays by position before the flop, and by its share of the pot after it. It learns who bets too often
;; to be believed, who can be bluffed, and who will pay for a good hand.
(define player-name 'Rule)
(define game 'holdem)

;;; Learning. Each rate starts at an ordinary player's, and moves as the evidence comes in.

(define (tally p what) (recall (list p what) 0))

(define (note! p what rows kinds)
  (remember (list p what)
            (+ (tally p what) (count (lambda (row) (memq (second row) kinds)) rows))))

(define (huge? row) (> (third row) 3))

(define (learn)
  (for-each
   (lambda (p)
     (let ((late (remove (lambda (row) (eq? (first row) 'preflop)) (moves p))))
       (note! p 'moves (moves p) '(fold check call bet raise))
       (note! p 'raises (moves p) '(bet raise))
       (note! p 'huge (filter huge? (moves p)) '(bet raise))
       (note! p 'answers late '(fold call raise))
       (note! p 'folds late '(fold))))
   other-players))

(define (raise-rate p) (/ (+ (tally p 'raises) 2) (+ (tally p 'moves) 8)))
(define (fold-rate p) (/ (+ (tally p 'folds) 2) (+ (tally p 'answers) 6)))

(define (huge-rate p) (/ (tally p 'huge) (+ (tally p 'moves) 8)))

(define (wild? p) (or (> (raise-rate p) 0.55) (> (huge-rate p) 0.12)))
(define (sticky? p) (< (fold-rate p) 0.12))

;; The more often a player raises, the less a raise says. Nor does a call say much if it never folds.
(define (trust-in p)
  (if (or (wild? p) (sticky? p)) 0.1 (max 0.1 (min 0.95 (- 2.2 (* 3.5 (raise-rate p)))))))

;;; Where I stand

(define (share)
  (read-equity (apply max (map trust-in rivals))))

;; 0 is an equal share of the pot, and 1 is all of it.
(define (edge)
  (let ((fair (/ 1 (+ 1 (length rivals)))))
    (/ (- (share) fair) (- 1 fair))))

(define (all-sticky?) (every sticky? other-active-players))
(define (chance-all-fold) (apply * (map fold-rate other-active-players)))

;; The share of the pot that a bluff risks: half of it with no limit, else one bet.
(define (bluff-price)
  (if (no-limit?) (/ 1 3) (/ min-raise (+ pot min-raise))))

;; A call must pay more than its price while bets to come could push me off the hand.
(define (needed)
  (+ pot-odds (if (zero? effective-stack) 0 (* 0.02 (- 4 street)))))

(define (edge-to-raise)
  (cond ((all-sticky?) (if (no-limit?) 0.16 0.03))
        ((zero? round-raises) 0.1)
        ((eq? round-name 'preflop) (if (no-limit?) 0.22 0.1))
        ((no-limit?) 0.4)
        (else 0.22)))

;; In pots. Those who never fold will pay any price.
(define (value-size)
  (if (all-sticky?) (* 60 (edge) (edge)) 0.75))

;;; Before the flop, when nobody has raised

(define (unopened?)
  (and (eq? round-name 'preflop) (zero? round-raises) (positive? effective-stack) (not (all-sticky?))))

;; The share of starting hands to raise, by the number of players still to act.
(define (opening-range)
  (let ((behind (length players-behind)))
    (/ (list-ref '(0.5 0.75 0.45 0.3 0.23 0.19 0.16 0.14 0.12) behind)
       (+ 1 (* 0.5 (- (length other-active-players) behind))))))

(define rules
  '((#t ==> (because "I have" my-holding))

    ((unopened?) (can-raise?) (<= starting-rank (opening-range))
     ==> (because "from this seat I raise the best" (percent (opening-range)) "of hands, and this is one of them")
         (raise-pot 0.75))
    ((unopened?) (zero? to-call)
     ==> (because "that is not worth a raise, and the flop is free") (check))
    ((unopened?) (< pot-odds 0.26) (<= starting-rank (min 0.85 (* 2.5 (opening-range))))
     ==> (because "the flop is cheap, so I call") (call))
    ((unopened?)
     ==> (because "that is too weak to play from this seat") (fold))

    (last-raiser (not (eq? last-raiser me)) (wild? last-raiser)
     ==> (because last-raiser "bets too wildly for a raise to say much"))
    (#t ==> (because "I expect about" (percent (share)) "of the pot"))

    ((can-raise?) (> (edge) (edge-to-raise))
     ==> (because "that is more than an equal share, so I build the pot") (raise-pot (value-size)))
    ((can-raise?) (zero? to-call) (>= (length outs) 8) (> (chance-all-fold) (/ (bluff-price) 2))
     ==> (because "a bet may win now, and" (length outs) "cards complete my draw if it does not")
         (raise-pot 0.6))
    ((can-raise?) (zero? to-call) (< (edge) -0.2) (> (chance-all-fold) (bluff-price)) (< (random 1.0) 0.7)
     ==> (because "a bet wins at once about" (percent (chance-all-fold)) "of the time, so I bluff")
         (raise-pot 0.5))
    ((zero? to-call)
     ==> (because "a bet would gain little, so I check") (check))
    ((>= (share) (needed))
     ==> (because "I need" (percent (needed)) "to stay in, so I call") (call))
    (#t ==> (because "I need" (percent (needed)) "to stay in, so I fold") (fold))))
